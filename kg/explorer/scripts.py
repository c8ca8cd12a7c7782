"""Joins the ES modules of viz/ into one script, since a page opened from a file may not import others.

Each module becomes a function that returns its exports. That is all it takes as long as the modules use named
imports and exported declarations only, and have no cycle; anything else is refused.
"""

import posixpath
import re
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(\.[\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
_DOC_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*|</script|<!--", re.MULTILINE | re.IGNORECASE)


def link(folder: Path, entry: str) -> str:
    """The script that runs the module `entry`, a path within `folder`."""
    bodies: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in bodies:
            bodies[name], imports[name] = _wrapped(name, (folder / name).read_text(encoding="utf-8"))
            waiting += imports[name]
    return "\n".join(["const modules = {};", *(bodies[name] for name in TopologicalSorter(imports).static_order())])


def _wrapped(name: str, source: str) -> tuple[str, list[str]]:
    """A module as a statement, less its doc comments, and the modules that it imports."""
    imported = []

    def bind(match: re.Match[str]) -> str:
        imported.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2])))
        return f'const {match[1].replace(" as ", ": ")} = modules["{imported[-1]}"];'

    exported = ", ".join(match[2] for match in _EXPORT.finditer(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(bind, _DOC_COMMENT.sub("", source)))
    if unsupported := _UNSUPPORTED.search(body):
        raise ValueError(f"{name}: cannot be put into the page: {unsupported[0]}")
    return f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();', imported
