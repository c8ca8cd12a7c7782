"""The changes made to a graph, each with all that is needed to take it back.

A change is one file, which names the change before it. The manifest names the last, so a change counts from the moment
at which its build does.
"""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec

from kg.errors import GraphError
from kg.files import atomic_write
from kg.store.manifest import Settings, Source


@dataclass(frozen=True, slots=True)
class State:
    """All that a graph is derived from."""

    sources: tuple[Source, ...] = ()
    settings: Settings = field(default_factory=Settings)
    corrections: str = ""  # the file's text


@dataclass(frozen=True, slots=True)
class Change:
    number: int  # from 1
    time: str
    action: Literal["change", "undo", "redo"]
    description: str
    before: State
    after: State
    parent: str = ""


class History:
    def __init__(self, path: Path) -> None:
        self.path = path

    def add(
        self, parent: str, action: Literal["change", "undo", "redo"], description: str, before: State, after: State
    ) -> str:
        """Store a change, and return its name."""
        last = self.get(parent)
        number, time = last.number + 1 if last else 1, datetime.now().astimezone().isoformat(" ", "seconds")
        name = f"{number:06}-{secrets.token_hex(4)}"
        with atomic_write(self.path / f"{name}.json") as stream:
            change = Change(number, time, action, description, before, after, parent if last else "")
            stream.write(msgspec.json.format(msgspec.json.encode(change)) + b"\n")
        return name

    def get(self, name: str) -> Change | None:
        """None if the change has been deleted, or is damaged. The history then starts after it."""
        with suppress(OSError, ValueError, msgspec.DecodeError):
            return msgspec.json.decode((self.path / f"{Path(name).name}.json").read_bytes(), type=Change)
        return None

    def up_to(self, name: str) -> list[Change]:
        """The changes that led to this one, and itself, the oldest first."""
        changes: list[Change] = []
        while (change := self.get(name)) and not (changes and change.number >= changes[-1].number):
            changes.append(change)
            name = change.parent
        return changes[::-1]

    def every(self) -> Iterator[tuple[str, Change]]:
        """Also the changes that the manifest no longer leads to."""
        for file in sorted(self.path.glob("*.json")):
            if change := self.get(file.stem):
                yield file.stem, change

    def to_reverse(self, last: str, *, redo: bool) -> Change:
        """The change that an undo would take back, or that a redo would make again."""
        done: list[Change] = []
        undone: list[Change] = []
        for change in self.up_to(last):
            if change.action == "change":
                done, undone = [*done, change], []
            else:
                leaving, arriving = (done, undone) if change.action == "undo" else (undone, done)
                arriving += leaving[-1:]
                del leaving[-1:]
        if not (undone if redo else done):
            raise GraphError(f"There is no change to {'make again' if redo else 'take back'}. `kg history` lists them.")
        return (undone if redo else done)[-1]

    def clear(self) -> None:
        for name, _ in list(self.every()):
            (self.path / f"{name}.json").unlink()
