import os
import socket
import time

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from shearwise.errors import InputError
from shearwise.evaluation import parallel
from shearwise.evaluation.parallel import Workers


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cpu_count", lambda: 2)


def test_tiny_jobs_stay_in_this_process():
    with Workers() as workers:
        assert set(workers.map(lambda _: os.getpid(), range(50))) == {os.getpid()}


def test_long_jobs_move_to_other_processes_and_keep_their_order(monkeypatch):
    monkeypatch.setattr(parallel, "_WORTH_STARTING_SECONDS", 0)
    monkeypatch.setattr(parallel, "_ENOUGH_TO_JUDGE_SECONDS", 0)
    with Workers() as workers:
        found = list(workers.map(lambda task: (time.sleep(0.02), task, os.getpid())[1:], range(8)))
    assert [task for task, _ in found] == list(range(8))
    assert found[0][1] == os.getpid() != found[-1][1]


@pytest.mark.parametrize(("count", "threads"), [(1, False), (2, False), (2, True)])
def test_each_task_gets_one_blas_thread(count, threads):
    def most_threads(_):
        np.ones((2, 2)) @ np.ones(2)
        return max(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")

    with threadpool_limits(2), Workers(count) as workers:
        assert list(workers.map(most_threads, range(4), threads=threads)) == [1] * 4


def test_no_workers_is_refused():
    with pytest.raises(InputError, match="1 or more"):
        Workers(0)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(parallel, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(InputError, match="No Dask scheduler"), Workers(scheduler=address):
            pass
