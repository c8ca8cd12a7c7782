"""The page's main uses in Firefox, driven over WebDriver BiDi."""

import itertools
import json
import re
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from kg.explorer import render
from tests.explorer.browser import until
from tests.explorer.examples import PEOPLE, selection

ENTER = "\ue007"


@contextmanager
def firefox(executable, profile):
    """Gives a function that sends a command to one tab, and the list of the errors that its pages log."""
    command = [executable, "--headless", "--offline", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, encoding="utf-8") as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://127[\d.:]+", line)))
            with connect(f"{address}/session", proxy=None, open_timeout=60) as socket:
                numbers, errors = itertools.count(), []

                def send(method, **params):
                    socket.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
                    while (reply := json.loads(socket.recv(120)))["type"] == "event":
                        errors.extend([reply["params"]["text"]] * (reply["params"]["level"] == "error"))
                    assert reply["type"] == "success", reply
                    return reply["result"]

                send("session.new", capabilities={})
                send("session.subscribe", events=["log.entryAdded"])
                yield send, errors
        finally:
            process.kill()


def test_it_draws_searches_filters_and_answers_a_click(program, tmp_path):
    page = render(selection()).save(tmp_path / "page.html").as_uri()
    with firefox(program("firefox-esr", "firefox"), tmp_path) as (send, errors):
        context = send("browsingContext.getTree")["contexts"][0]["context"]

        def value(expression):
            script = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
            return json.loads(send("script.evaluate", target={"context": context}, **script)["result"]["value"])

        def act(kind, *actions):
            send("input.performActions", context=context, actions=[{"type": kind, "id": kind, "actions": actions}])

        def heading():
            return value("document.querySelector('#panel h2')?.textContent ?? ''")

        send("browsingContext.navigate", context=context, url=page, wait="complete")
        assert sorted(value("network.body.data.nodes.map((node) => node.label)")) == sorted(PEOPLE.values())
        place = value("network.canvasToDOM(network.getPosition('author/oda'))")
        top = value("document.getElementById('map').getBoundingClientRect().top")
        move = {"type": "pointerMove", "x": round(place["x"]), "y": round(place["y"] + top)}
        act("pointer", move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0})
        until(lambda: heading() == "Oda Velk")
        act("key", *({"type": kind, "value": key} for key in f"/lora{ENTER}" for kind in ("keyDown", "keyUp")))
        until(lambda: heading() == "LoRA")
        send("browsingContext.navigate", context=context, url=f"{page}#from=2025&tab=charts", wait="complete")
        until(lambda: "Counted over 3 papers" in value("document.getElementById('panel').textContent"))
        assert errors == []
