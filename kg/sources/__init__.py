"""Reads the papers in a file, whatever its format, compression and encoding."""

from kg.sources.formats import is_own_export, read_file
from kg.sources.source import ReadOptions

__all__ = ["ReadOptions", "is_own_export", "read_file"]
