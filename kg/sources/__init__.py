"""Reads the papers in a file, whatever its format, compression and encoding."""

from kg.sources.formats import OwnExportError, read_file
from kg.sources.source import ReadOptions

__all__ = ["OwnExportError", "ReadOptions", "read_file"]
