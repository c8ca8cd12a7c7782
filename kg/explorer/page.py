"""Writes the page."""

import base64
import hashlib
import html
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

import msgspec
import numpy as np

from kg.assets import VIZ
from kg.errors import KgError
from kg.explorer.contents import embedded_papers
from kg.explorer.maps import Map, draw, palettes
from kg.explorer.parts import asked_part, whole_parts
from kg.explorer.payload import pack
from kg.explorer.pyvis_network import filled
from kg.explorer.scripts import link
from kg.explorer.title import default_title
from kg.files import atomic_write
from kg.networks.scoring import Networks
from kg.runtime import collector_paused
from kg.schema import linked_kinds
from kg.selection import Selection
from kg.store.folder import check_output
from kg.text import counted, printable

# vis-network redraws every node that it holds in each frame, so a larger map gives it only the named ones.
_LIVE_NODES = 250
_LIVE_EDGES = 900
_FIRST_NAMED = 40
_NAMED_IN_SCOPE = 3
_PAYLOAD = "<payload>"  # no text can spell this, as the template escapes every angle bracket

_VIS_OPTIONS = {
    "autoResize": False,
    "physics": {"enabled": False},
    "layout": {"improvedLayout": False},
    # The page answers clicks and the wheel itself.
    "interaction": {"dragNodes": False, "selectable": False, "selectConnectedEdges": False, "zoomSpeed": 0},
    "nodes": {"chosen": False, "font": {"size": 0}},  # the page places names itself, at a constant size
    "edges": {"chosen": False, "smooth": False},
}


@dataclass(frozen=True)
class View:
    """A page that needs no other file and no network. In a notebook it displays itself."""

    html: str = field(repr=False)
    notes: tuple[str, ...] = ()  # what was left out, or why the map is empty
    graph: Path | None = field(default=None, repr=False, compare=False)  # whose inputs it must not be saved over

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the page, replacing any file of that name only once it is whole."""
        check_output(Path(path), self.graph)
        with atomic_write(path) as stream:
            stream.write(self.html.encode("utf-8"))
        return Path(path)

    def _repr_html_(self) -> str:
        return (
            '<iframe title="Explorer" style="width: 100%; height: 720px; border: 0" '
            'sandbox="allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )


@collector_paused()
def render(
    selection: Selection,
    network: str = "coauthors",
    *,
    around: Sequence[str] = (),
    hops: int = 1,
    only: Sequence[str] = (),
    links: Sequence[tuple[str, str]] = (),
    title: str | None = None,
    served: bool = False,
) -> View:
    """The explorer, opening on `network`.

    Given node ids in `around` or `only`, it draws just those, the nodes within `hops` of the former, and `links`
    beside the network's own edges. With `served` it has a query console, which asks the server that it came from.
    """
    networks, is_narrowed = Networks(selection), bool(around or only)
    if is_narrowed:
        parts, left_out = [asked_part(networks, network, around, hops, only, links)], list[str]()
    else:
        parts, left_out = whole_parts(networks, network)
    selection.progress("Drawing", 0, None)
    maps = [draw(networks, part) for part in parts]
    held = embedded_papers(selection, maps, drawn_only=is_narrowed)
    payload = pack(networks, maps, held, is_narrowed=is_narrowed)
    centres = [node for node in around if node in parts[0].graph.nodes]
    payload |= {"title": printable(title or default_title(selection)), "centres": centres, "palettes": palettes()}
    payload |= {"live": {"nodes": _LIVE_NODES, "edges": _LIVE_EDGES}, "notes": [*held.notes, *left_out]}
    payload["build"] = selection.catalog.generation.name if served else ""
    scope = _scope(selection, centres, hops)
    notes = (*parts[0].notes, *held.notes, *left_out)
    return View(_html(selection, maps[0], payload, scope, served), notes, selection.catalog.generation.graph)


def _scope(selection: Selection, around: Sequence[str], hops: int) -> list[str]:
    """The phrases under the title."""
    papers = counted(selection.graph_size, "paper")
    phrases = [f"{selection.size:,} of {papers} ({selection.filters})" if selection.filters else papers]
    # As in the build's summary, a family or area counts even if papers name only what stands under it.
    sizes = {kind: len(selection.members(kind.name)) for kind, _ in linked_kinds() if kind.is_primary}
    phrases += [counted(size, kind.name, kind.plural) for kind, size in sizes.items() if size]
    if around:
        names = ", ".join(row.name for row in selection.named(around[:_NAMED_IN_SCOPE]))
        others = " and others" if len(around) > _NAMED_IN_SCOPE else ""
        phrases.insert(0, f"Within {counted(hops, 'step')} of {names}{others}")
    return phrases


def _html(selection: Selection, opening: Map, payload: dict[str, object], scope: list[str], served: bool) -> str:
    graph = opening.part.graph
    is_small = len(graph.nodes) <= _LIVE_NODES and graph.weights.nnz <= 2 * _LIVE_EDGES
    central = np.argsort(-opening.pagerank, kind="stable")[: _LIVE_NODES if is_small else _FIRST_NAMED]
    page = filled(selection, opening, central.tolist())
    page.heading, page.options = payload["title"], _VIS_OPTIONS
    page.set_template_dir(str(VIZ), "page.html")

    scripts = {"library": _vis_network(), "explorer": link(VIZ, "served.js" if served else "offline.js")}
    environment = page.templateEnv
    environment.autoescape = True
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    data = msgspec.json.encode(payload).replace(b"<", b"\\u003c")  # nothing in it can end its element
    environment.globals |= {"payload": _PAYLOAD, "scope": scope, "served": served, "scripts": scripts}
    environment.globals["policy"] = _policy(list(scripts.values()), served)
    # The payload is most of the page, and joins it last so that it is copied only once.
    before, _, after = str(page.generate_html()).encode("utf-8", "replace").decode("utf-8").partition(_PAYLOAD)
    return "".join([before, data.decode(), after])


def _vis_network() -> str:
    """The newest copy of the library that pyvis ships."""
    copies = Path(str(files("pyvis"))).glob("templates/lib/vis-*/vis-network.min.js")
    newest = max(copies, key=lambda copy: [int(part) for part in re.findall(r"\d+", copy.parent.name)], default=None)
    if newest is None:
        raise KgError("The installed pyvis has no copy of vis-network. Reinstall it with `pip install pyvis==0.3.2`.")
    return re.sub(r"^//# sourceMappingURL=.*", "", newest.read_text(encoding="utf-8"), flags=re.MULTILINE)


def _policy(scripts: Sequence[str], served: bool) -> str:
    """Only these very scripts may run, and nothing may be fetched. vis-network adds styles of its own."""
    hashes = (base64.b64encode(hashlib.sha256(script.encode("utf-8")).digest()).decode("ascii") for script in scripts)
    rules = [
        "default-src 'none'",
        "script-src " + " ".join(f"'sha256-{each}'" for each in hashes),
        "style-src 'unsafe-inline'",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    return "; ".join([*rules, "connect-src 'self'"] if served else rules)
