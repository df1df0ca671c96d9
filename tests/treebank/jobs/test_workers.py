"""Real workers on the real broker."""

import os
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.installation import eventually, is_running


def test_a_project_runs_its_jobs_in_order_while_another_goes_on(bosquet, drills):
    # Started together, in a new home, with the queue not yet made.
    workers = [bosquet.start("worker") for _ in range(3)]
    drills.queue("held", "second", "third")
    drills.queue("elsewhere", project="other")
    drills.await_states("running", "queued", "queued", "done")

    drills.release()
    drills.await_states("done", "done", "done", "done")
    names = [name for name, _ in drills.started() if name != "elsewhere"]
    assert names == ["held", "second", "third"]
    assert [worker.stop() for worker in workers] == [0, 0, 0]
    assert not any("Traceback" in worker.output for worker in workers)


def test_failures_are_readable_and_do_not_stop_the_worker(bosquet, drills):
    worker = bosquet.start("worker")
    drills.queue("refused", "buggy", "fine")
    drills.await_states("failed", "failed", "done")

    refused, buggy, fine = bosquet.run("jobs", "first").stdout.splitlines()
    assert refused == "1\tdrill\tfailed\tcorpus.conllu, line 3: found 9 columns."
    assert "failed unexpectedly" in buggy
    assert "secret" not in buggy
    assert "KeyError: 'a secret of the server'" in worker.output
    assert fine.endswith("done\tDrilled fine.")
    assert drills.change_sets() == ["fine"]


def test_a_running_job_shows_its_progress_and_can_be_cancelled(bosquet, drills):
    bosquet.start("worker")
    drills.queue("held", "unwanted", "wanted")
    eventually(lambda: drills.column("progress")[0] == 0.25)
    assert drills.column("step")[0] == "drilling"

    assert "Cancelled" in bosquet.run("jobs", "first", "--cancel", 2).stderr
    assert "to stop" in bosquet.run("jobs", "first", "--cancel", 1).stderr
    drills.await_states("cancelled", "cancelled", "done")
    assert drills.change_sets() == ["wanted"]


def test_a_job_that_reports_nothing_still_has_a_heartbeat(bosquet, drills):
    bosquet.start("worker")
    drills.queue("held-in-silence")
    eventually(lambda: drills.column("progress") == [0.25])
    before = drills.column("heartbeat_at")
    eventually(lambda: drills.column("heartbeat_at") > before)
    assert drills.column("attempt") == [1]


def test_the_job_of_a_killed_worker_is_done_once_by_its_successor(bosquet, drills):
    bosquet.serve()
    drills.queue("held", "next")
    [(_, first)] = drills.started(1)
    os.kill(first, signal.SIGKILL)
    assert drills.started(2)[1][0] == "held"

    drills.release()
    drills.await_states("done", "done")
    assert drills.column("attempt") == [2, 1]
    assert drills.change_sets() == ["held", "next"]


def test_a_job_that_kills_every_worker_fails_in_the_end(bosquet, drills):
    bosquet.serve()
    drills.queue("fatal", "next")
    drills.await_states("failed", "done")
    assert "cut off 3 times" in drills.column("error")[0]
    assert [name for name, _ in drills.started()] == ["fatal"] * 3 + ["next"]
    assert drills.change_sets() == ["next"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_worker_stops_with_the_server_and_hands_its_job_back(bosquet, drills, stop):
    server = bosquet.serve()
    drills.queue("held-in-silence")
    [(_, worker)] = drills.started(1)

    server.send_signal(stop)
    assert server.wait(60) == (-stop if stop == signal.SIGKILL else 0)
    eventually(lambda: not is_running(worker))
    assert (drills.column("state"), drills.column("attempt")) == (["queued"], [0])
    assert drills.change_sets() == []
    assert "Traceback" not in server.output


def test_a_lost_message_is_sent_again(bosquet, drills):
    drills.queue("forgotten")
    lost = bosquet.python("from treebank.site.celery import app; print(app.control.purge())")
    assert int(lost) >= 1
    bosquet.start("worker")
    drills.await_states("done")


def test_a_frozen_worker_can_neither_block_a_cancellation_nor_publish_later(bosquet, drills):
    frozen = bosquet.start("worker")
    drills.queue("held-in-silence", "next")
    eventually(lambda: drills.column("progress")[0] == 0.25)
    frozen.send_signal(signal.SIGSTOP)
    try:
        bosquet.query("UPDATE treebank_job SET heartbeat_at = '2000-01-01 00:00:00' WHERE id = 1")
        bosquet.run("jobs", "first", "--cancel", 1)
        bosquet.start("worker")
        drills.await_states("cancelled", "done")
        drills.release()
    finally:
        frozen.send_signal(signal.SIGCONT)
    frozen.expect("Job 1 stopped")
    assert drills.column("state") == ["cancelled", "done"]
    assert drills.change_sets() == ["next"]


def test_the_embedded_queue_keeps_no_delivered_message(bosquet, drills):
    bosquet.env.pop("CELERY_BROKER_URL", None)
    drills.queue("one")
    with closing(sqlite3.connect(bosquet.home / "queue.sqlite3", timeout=60)) as queue:

        def messages():
            return queue.execute("SELECT id FROM kombu_message").fetchall()

        assert messages()
        bosquet.start("worker")
        drills.await_states("done")
        eventually(lambda: not messages())
