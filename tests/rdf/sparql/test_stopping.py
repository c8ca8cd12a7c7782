"""Limits and Ctrl-C really stop a query."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

import kg
from tests.rdf.sparql.processes import RUNAWAY, busy_child, has_ended, hear_ctrl_c

EVERYTHING = RUNAWAY.replace("(COUNT(*) AS ?n)", "*")


def test_a_timeout_ends_the_process_and_the_next_query_runs(graph):
    own = kg.open(graph.path)
    before = set(psutil.Process().children())
    assert own.query("ASK {}")
    (worker,) = set(psutil.Process().children()) - before
    with pytest.raises(kg.QueryLimitError, match=r"after 0\.1 s"):
        own.query(RUNAWAY, timeout=0.1)
    assert has_ended(worker)
    assert own.query("ASK {}")


@pytest.mark.parametrize("timeout", [0, -1, float("nan")])
def test_a_timeout_must_be_positive(graph, timeout):
    with pytest.raises(kg.QueryError, match="more than 0"):
        graph.query("ASK {}", timeout=timeout)


def test_the_commands_timeout(graph, run_kg):
    assert "timed out" in run_kg("query", "-g", graph.path, RUNAWAY, "--timeout", "0.2", code=1).stderr


def test_closing_a_stream_ends_the_query(graph):
    own = kg.open(graph.path)
    before = set(psutil.Process().children())
    blocks = own.stream_query(EVERYTHING, format="tsv")
    assert next(blocks).startswith(b"?")
    (worker,) = set(psutil.Process().children()) - before
    blocks.close()
    assert has_ended(worker)


def test_a_query_nested_too_deeply_is_an_error_and_not_a_crash(graph):
    with pytest.raises(kg.QueryError, match="nested too deeply"):
        graph.query("ASK " + "{" * 100_000 + "}" * 100_000)


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_signal_to_the_command_ends_the_query(graph, wait_until, name, code):
    command = [sys.executable, "-m", "kg", "query", "-g", graph.path, RUNAWAY]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c) as process:
        try:
            worker = busy_child(process.pid, wait_until)
            process.send_signal(signal.Signals[name])
            assert process.wait(30) == code
        finally:
            process.kill()
        assert b"Traceback" not in process.stderr.read()
    wait_until(lambda: has_ended(worker))


def test_a_query_loads_nothing_heavy(graph):
    command = [sys.executable, "-X", "importtime", "-m", "kg", "query", "-g", graph.path, "coauthors"]
    done = subprocess.run([*command, "-p", "author=Mira Tarn"], capture_output=True, encoding="utf-8", check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"spacy", "networkx", "scipy", "numpy", "rdflib", "starlette", "uvicorn"}
