"""Whom the server answers. Host names here stand only in headers: every request goes to the test's own server."""

import psutil
import pytest
from starlette.datastructures import Headers

from kg.server.guard import refusal
from kg.server.running import warn_if_open
from kg.server.settings import ServerSettings
from tests.server.running import TITLES, serving

SITE = "https://notebook.example"


def test_it_listens_on_loopback_alone(server):
    connections = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "localhost:1@other.example", "192.0.2.1"])
@pytest.mark.parametrize("path", ["", "console.json", "sparql"])
def test_a_foreign_host_is_refused(server, host, path):
    assert server.http.get(path, headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("host", ["localhost", "LocalHost:9", "[::1]:8000"])
def test_any_name_for_loopback_is_answered(server, host):
    assert server.ask(TITLES, headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("origin", [SITE, "null", "http://127.0.0.1:1"])
def test_another_origin_is_refused(server, origin):
    response = server.ask(TITLES, headers={"Origin": origin})
    assert response.status_code == 403
    assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize(
    ("site", "mode", "status"),
    [
        ("cross-site", "no-cors", 403),
        ("same-site", "no-cors", 403),
        ("cross-site", "navigate", 200),
        ("same-origin", "no-cors", 200),
    ],
)
def test_another_site_may_link_to_a_query_but_not_run_it_as_an_image(server, site, mode, status):
    headers = {"Sec-Fetch-Site": site, "Sec-Fetch-Mode": mode}
    assert server.http.get("sparql", params={"query": TITLES}, headers=headers).status_code == status


def test_flags_allow_a_host_and_an_origin(graph):
    with serving(graph, "--allow-origin", SITE + "/", "--allow-host", "papers.example") as server:
        assert server.ask(TITLES, headers={"Host": "papers.example:8000"}).status_code == 200
        for query in (TITLES, "SELECT nonsense"):
            assert server.ask(query, headers={"Origin": SITE}).headers["Access-Control-Allow-Origin"] == SITE
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
        assert server.http.options("sparql", headers={"Origin": SITE, **asking}).status_code == 200
        assert server.ask(TITLES, headers={"Origin": "https://other.example"}).status_code == 403


def test_a_server_that_is_open_to_the_network_warns_and_still_checks_names(caplog):
    warn_if_open(ServerSettings())
    assert not caplog.records
    settings = ServerSettings(host="0.0.0.0")
    warn_if_open(settings)
    assert "no password" in caplog.text
    assert refusal(Headers({"host": "192.0.2.1:8000"}), settings) is None
    assert refusal(Headers({"host": "other.example"}), settings)


def test_a_busy_port_or_missing_graph_is_one_clear_line(server, graph, run_kg, tmp_path):
    assert "--port 0" in run_kg("serve", "-g", graph.path, "--port", server.http.base_url.port, code=1).stderr
    assert "no graph here" in run_kg("serve", "-g", tmp_path / "none.kg", "--port", 0, code=1).stderr
