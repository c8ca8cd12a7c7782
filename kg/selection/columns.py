"""The columns that `--keep` kept, and the conditions that `--where` puts on them."""

import json
import operator
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from kg.errors import KgError, NameLookupError
from kg.schema import PAPER
from kg.store.catalog import Catalog
from kg.text import fold

Where: TypeAlias = str | Sequence[str] | Mapping[str, object]

_CONDITION = re.compile(r"\s*([^=<>!]+?)\s*(==?|!=|<=|>=|<|>)\s*(.*?)\s*", re.S)
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_OWN_FILTERS = ("year", "venue", "doi", "url")  # these stand in tables of their own


@dataclass(frozen=True, slots=True)
class Condition:
    column: str
    sign: str
    value: str

    def __str__(self) -> str:
        return f"{self.column}{self.sign}{self.value}"

    def holds(self, cell: Any) -> bool:
        """A cell of several values passes by any one of them. An empty value asks for an empty cell."""
        values = [] if cell is None else cell if isinstance(cell, list) else [cell]
        if self.sign in _ORDERS:
            return any(_ORDERS[self.sign](*self._comparable(each, strict=True)) for each in values)
        is_equal = any(operator.eq(*self._comparable(each)) for each in values) if self.value else not values
        return is_equal == (self.sign == "=")

    def _comparable(self, value: object, *, strict: bool = False) -> tuple[Any, Any]:
        is_number = re.fullmatch(r"-?\d*\.?\d+", self.value)
        if type(value) in (int, float):
            if is_number:
                return value, float(self.value)
            if strict:
                raise KgError(f"{self.column} holds numbers, and {self.value!r} is not one.")
        elif strict and is_number:  # as text, 10 would come before 9
            if not re.fullmatch(r"-?\d*\.?\d+", str(value)):
                raise KgError(f"{self.column} holds {value!r}, which cannot be compared with a number.")
            return float(str(value)), float(self.value)
        return str(value).casefold(), self.value.casefold()


def parse_where(where: Where | None) -> tuple[Condition, ...]:
    """
    >>> [str(each) for each in (*parse_where("score >= 4"), *parse_where({"status": ["read", None]}))]
    ['score>=4', 'status=read', 'status=']
    """
    if isinstance(where, Mapping):
        lists = {name: value if isinstance(value, list | tuple | set) else [value] for name, value in where.items()}
        return tuple(Condition(name, "=", "" if each is None else str(each)) for name in lists for each in lists[name])
    found = []
    for text in [where] if isinstance(where, str) else where or ():
        if not (parts := _CONDITION.fullmatch(text)):
            raise KgError(f"{text!r} is not a condition such as status=read or 'score>=4'.")
        found.append(Condition(parts[1], parts[2].replace("==", "="), parts[3]))
    return tuple(found)


def kept_columns(catalog: Catalog) -> dict[str, type]:
    """Each column's name, and the type of its cells. One in which a paper has several values counts as text."""
    types = {"integer": int, "real": float, "true": bool, "false": bool}
    found: dict[str, type] = {}
    for name, kind in catalog.rows(
        """SELECT DISTINCT cell.key, cell.type FROM papers CROSS JOIN nodes USING (n),
        json_each(attributes, '$.columns') AS cell WHERE instr(attributes, '"columns"') ORDER BY 1"""
    ):
        found[name] = str if found.get(name) is str else types.get(kind, str)
    return found


def papers_where(catalog: Catalog, wanted: Sequence[Condition]) -> list[int]:
    """A paper must pass every condition, but only one of the values that a column is to equal."""
    own = [each.name for each in PAPER.attributes if each.shown and each.name not in _OWN_FILTERS]
    kept = kept_columns(catalog)
    names = {fold(name): name for name in (*own, *kept)}
    groups: dict[object, list[tuple[str, Condition]]] = {}
    for each in wanted:
        name = each.column if each.column in kept else names.get(fold(each.column.removeprefix("my:")))
        if name is None:
            known = ", ".join(dict.fromkeys([*kept, *own]))
            raise NameLookupError(f'No column is called "{each.column}"; there are {known}. `--keep COLUMN` adds one.')
        groups.setdefault(name if each.sign == "=" else each, []).append((name, each))
    chosen = []
    for number, text in catalog.cursor("SELECT n, attributes FROM papers CROSS JOIN nodes USING (n)"):
        attributes = {"retracted": False} | json.loads(text or "{}")
        cells = {name: None if name in kept else attributes.get(name) for name in own} | attributes.get("columns", {})
        if all(any(each.holds(cells.get(name)) for name, each in group) for group in groups.values()):
            chosen.append(number)
    return chosen
