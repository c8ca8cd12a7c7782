import os

import pytest

from kg.worker import Worker, WorkerDiedError


def count_then_fail(send, limit):
    print("stray output must not reach the replies")
    for number in range(limit):
        send(number)
    raise LookupError("no more")


def die(send):
    os._exit(1)


def test_pieces_and_errors_come_back_and_the_worker_lives_on():
    with Worker() as worker:
        for _ in range(2):
            pieces = []
            with pytest.raises(LookupError, match="no more"):
                for piece in worker.stream("tests.test_worker:count_then_fail", 3):
                    pieces.append(piece)
            assert pieces == [0, 1, 2]


def test_leaving_a_call_early_ends_the_process():
    with Worker() as worker:
        pieces = worker.stream("tests.test_worker:count_then_fail", 10**9)
        assert next(pieces) == 0
        pieces.close()
        assert not worker.alive


def test_a_death_is_noticed():
    with Worker() as worker, pytest.raises(WorkerDiedError):
        list(worker.stream("tests.test_worker:die"))


def read_standard_input(send):
    send(os.path.samestat(os.fstat(0), os.stat(os.devnull)))  # noqa: PTH116
    os.write(1, b"a library's own output must not reach the replies")


def test_standard_input_is_not_the_pipe_that_a_thread_waits_on():
    """On Windows, importing NumPy would then hang."""
    with Worker() as worker:
        assert list(worker.stream("tests.test_worker:read_standard_input")) == [True]
