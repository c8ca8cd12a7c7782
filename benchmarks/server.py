"""`kg serve` under load, against the oxigraph server on the same store, and the time of each library query.

    python -m benchmarks.server [load] [library] [--graph DIR]

Without --graph, ICLR 2024 is built from the folder that KG_TEST_DATA names.
"""

import http.client
import itertools
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from benchmarks.common import DATA, command_line, compile_package, run_kg
from kg.questions.examples import Example, examples
from kg.rdf.namespaces import prefixes
from kg.rdf.stored import StoredRdf
from kg.reader import GraphReader

CLIENTS, SECONDS, LOOPBACK = 16, 30, "127.0.0.1"
MIX = ("author-papers", "coauthors", "joint-papers", "method-by-year", "method-family", "paper-methods")
HEADERS = {"Content-Type": "application/sparql-query", "Accept": "application/sparql-results+json"}


@contextmanager
def listening(*command: object) -> Iterator[int]:
    """Run a server on a free port, which stands for PORT in its command."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    words = [str(word).replace("PORT", str(port)) for word in command]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection((LOOPBACK, port)):
                    break
                time.sleep(0.1)
            else:
                sys.exit(f"{words} did not start")
            yield port
        finally:
            server.terminate()


def client(port: int, queries: list[bytes], deadline: float) -> list[float | None]:
    """The seconds that each request took, or None for one that failed."""
    times: list[float | None] = []
    with closing(http.client.HTTPConnection(LOOPBACK, port, timeout=60)) as connection:
        for query in itertools.takewhile(lambda _: time.perf_counter() < deadline, itertools.cycle(queries)):
            start = time.perf_counter()
            try:
                connection.request("POST", "/sparql", query, HEADERS)
                response = connection.getresponse()
                whole = response.read().endswith(b"]}}")
                times.append(time.perf_counter() - start if response.status == 200 and whole else None)
            except (OSError, http.client.HTTPException):
                connection.close()
                times.append(None)
    return times


def under_load(name: str, port: int, queries: list[bytes]) -> float:
    deadline = time.perf_counter() + SECONDS
    with ThreadPoolExecutor(CLIENTS) as threads:
        outcomes = list(itertools.chain(*threads.map(lambda _: client(port, queries, deadline), range(CLIENTS))))
    times = [1000 * seconds for seconds in outcomes if seconds is not None]
    median = statistics.median(times)
    print(
        f"{name}: {len(outcomes):,} requests from {CLIENTS} clients in {SECONDS} s, {len(outcomes) - len(times)} "
        f"errors; median {median:.0f} ms, 99th percentile {statistics.quantiles(times, n=100)[98]:.0f} ms"
    )
    return median


def load(graph: Path, ready: list[Example]) -> None:
    with GraphReader(graph).select() as whole:
        declared = "".join(f"PREFIX {name}: <{iri}>\n" for name, iri in prefixes(whole.base).items())
        queries = [(declared + example.sparql).encode() for example in ready if example.query.name in MIX]
        with listening(sys.executable, "-m", "kg", "serve", "-g", graph, "--port", "PORT") as port:
            ours = under_load("kg serve", port, queries)
        if shutil.which("oxigraph"):
            with listening(
                "oxigraph", "serve-read-only", "-l", StoredRdf(whole).store(), "-b", f"{LOOPBACK}:PORT"
            ) as port:
                print(f"The median is {ours / under_load('oxigraph', port, queries):.1f} times oxigraph's.")


def library(graph: Path, ready: list[Example]) -> None:
    """Whole processes, about the best-linked nodes, whose answers are the largest."""
    print(f"{run_kg(graph, 'query', 'ASK {}', best_of=3).seconds:6.2f} s  an empty query")
    for query, choices in ready:
        params = [f"--param={name}={choice.value}" for name, choice in choices.items()]
        run = run_kg(graph, "query", query.name, *params, best_of=3)
        about = ", ".join(choice.node_name[:40] for choice in choices.values() if choice.node_name)
        print(f"{run.seconds:6.2f} s  {query.name:24}{len(run.output.splitlines()[1:]):7,} rows  {about}", flush=True)


def main() -> None:
    parts = {"load": load, "library": library}
    parser = command_line(__doc__, parts)
    parser.add_argument("--graph", type=Path)
    arguments = parser.parse_args()
    compile_package()
    with tempfile.TemporaryDirectory() as scratch:
        graph = arguments.graph or Path(scratch) / "iclr.kg"
        if not arguments.graph:
            run_kg(graph, "build", DATA / "corpora" / "iclr2024.jsonl.gz")
        with GraphReader(graph).select() as whole:
            ready = list(examples(whole.catalog))
        for name in arguments.parts:
            parts[name](graph, ready)


if __name__ == "__main__":
    main()
