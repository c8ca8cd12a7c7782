"""Where the server listens, whom it answers, and how much one query may take."""

from dataclasses import dataclass

from kg.rdf.sparql.execution import Limits

MEGABYTE = 2**20
LARGEST_QUERY = MEGABYTE
# Percent-encoding can triple a query, and the other fields need room too.
LARGEST_REQUEST = 4 * LARGEST_QUERY


@dataclass(frozen=True, slots=True)
class ServerSettings:
    host: str = "127.0.0.1"
    port: int = 8000
    allowed_hosts: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    timeout: float = 30
    result_megabytes: int = 128
    memory_megabytes: int = 2048
    workers: int = 16

    @property
    def limits(self) -> Limits:
        return Limits(self.timeout, self.result_megabytes * MEGABYTE, self.memory_megabytes * MEGABYTE)
