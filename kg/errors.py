"""The errors that a user can fix. The command line prints each as one message and exits 1."""


class KgError(Exception):
    """Base of every error that paperkg raises on purpose."""


class InputError(KgError):
    """A file cannot be used. The message names the file, the line where known, and the cause."""

    def __init__(self, file: str, cause: str, line: int | None = None) -> None:
        super().__init__(file, cause, line)
        self.file, self.cause, self.line = file, cause, line

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class GraphError(KgError):
    """A graph folder is missing, busy, from a newer release, or not a graph."""


class DamagedGraphError(GraphError):
    """A derived file of a graph is missing or unreadable. Rebuilding fixes it."""

    def __init__(self, folder: object, cause: str) -> None:
        super().__init__(folder, cause)
        self.folder, self.cause = folder, cause

    def __str__(self) -> str:
        return (
            f"{self.folder}: the graph's derived files are damaged ({self.cause}). "
            "Run `kg build` with no file to remake them from the stored records."
        )


class FetchError(KgError):
    """A service cannot be reached, has refused a request, or has sent no papers."""


class LargeFetchError(FetchError):
    """More papers match than are fetched without being asked for."""

    def __init__(self, matches: str, advice: str) -> None:
        super().__init__(matches, advice)
        self.matches, self.advice = matches, advice

    def __str__(self) -> str:
        return f"{self.matches}. {self.advice}"


class ModelError(KgError):
    """The sentence model, or the extra that runs it, is missing or unusable."""


class QueryError(KgError):
    """A SPARQL query is malformed, refused, or failed."""


class QueryLimitError(QueryError):
    """A query was stopped at its limit of time, memory or result size."""


class NameLookupError(KgError):
    """A name matches no node, or more than one. The message suggests what was meant."""
