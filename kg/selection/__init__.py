"""Chooses papers by filters, and finds a node by name."""

from kg.selection.chosen import Selection
from kg.selection.filters import FilterArguments, Filters
from kg.selection.names import find, matches

__all__ = ["FilterArguments", "Filters", "Selection", "find", "matches"]
