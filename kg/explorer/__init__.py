"""The explorer: one offline HTML page, made through pyvis with the template and modules in viz/."""

from kg.explorer.page import View, render
from kg.explorer.pyvis_network import to_pyvis

__all__ = ["View", "render", "to_pyvis"]
