"""Turns the files, folders and standard input that a user names into a list of files to read."""

import glob
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kg.errors import InputError, KgError
from kg.store.folder import is_graph_folder, places_of
from kg.text import printable

STANDARD_INPUT = "-"


@dataclass(frozen=True, slots=True)
class Input:
    path: Path
    name: str
    places: tuple[str, ...]
    in_folder: bool = False  # found and not named, or one of a heap of PDFs, so it need not hold papers


@contextmanager
def gather(files: Sequence[str | os.PathLike[str]], graph: Path, name: str | None) -> Iterator[list[Input]]:
    """The inputs, sorted by name. Pipes are copied to a temporary folder, since readers look at a file twice."""
    with ExitStack() as stack:
        inputs = []
        for path in (found for file in dict.fromkeys(os.fspath(each) for each in files) for found in _expanded(file)):
            if path.is_dir() and str(path) != STANDARD_INPUT:
                inputs += _in_folder(path, graph)
            elif str(path) == STANDARD_INPUT or path.is_fifo():
                copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kg-"))) / "input"
                inputs.append(Input(_spool(path, copy), "stdin", ()))
            else:
                is_pdf = path.suffix.lower() == ".pdf"
                inputs.append(Input(path, printable(path.name), places_of(path, graph), in_folder=is_pdf))
        if name is not None:
            if len(inputs) != 1:
                raise KgError(f"A name (--as) is for one file, and {len(inputs)} were given.")
            if not printable(name).strip():
                raise KgError("The name (--as) is empty.")
            inputs = [Input(inputs[0].path, printable(name), inputs[0].places)]
        yield sorted(inputs, key=lambda each: each.name)


def _expanded(file: str) -> list[Path]:
    """Windows shells leave wildcards to the program."""
    if not file:  # an unset shell variable, which `Path` would take for the whole current folder
        raise KgError("A file's name is empty.")
    path = Path(file).expanduser() if file.startswith("~/") else Path(file)
    if file == STANDARD_INPUT or path.exists():
        return [path]
    found = sorted(glob.glob(str(path)))  # noqa: PTH207 (the pattern may be absolute)
    if not found:
        raise InputError(file, "no such file")
    return [Path(each) for each in found]


def _in_folder(folder: Path, graph: Path) -> list[Input]:
    if is_graph_folder(folder):
        raise InputError(str(folder), "this is a graph, not a file of papers; name it with -g")
    inputs = []
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_shown(name) and not is_graph_folder(Path(parent, name)))
        for path in (Path(parent, name) for name in sorted(files) if _is_shown(name)):
            if path.is_file():
                inputs.append(Input(path, printable(path.name), places_of(path, graph), in_folder=True))
    if not inputs:
        raise InputError(str(folder), "the folder holds no files")
    return inputs


def _is_shown(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX"))


def _spool(pipe: Path, copy: Path) -> Path:
    with ExitStack() as stack, copy.open("wb") as output:
        stream = sys.stdin.buffer if str(pipe) == STANDARD_INPUT else stack.enter_context(pipe.open("rb"))
        shutil.copyfileobj(stream, output)
    return copy
