"""Servers that go away under a worker, and come back."""

import shutil
import socket

import pytest

from tests.installation import Process


@pytest.mark.skipif(not shutil.which("redis-server"), reason="Needs redis-server on PATH.")
def test_a_worker_outlasts_a_redis_that_dies_during_a_job(bosquet, drills):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def start_redis():
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        redis = Process(command, bosquet.folder / "redis.log", cwd=bosquet.folder)
        bosquet.processes.append(redis)
        redis.expect("Ready to accept")
        return redis

    redis = start_redis()
    bosquet.env["CELERY_BROKER_URL"] = f"redis://127.0.0.1:{port}/0"
    worker = bosquet.start("worker")
    drills.queue("held", "next")
    drills.started(1)

    redis.kill()
    redis.wait()
    drills.release()
    worker.expect("Job 2 stays queued")
    start_redis()
    drills.await_states("done", "done")
    assert worker.stop() == 0
    assert "Traceback" not in worker.output


def test_a_job_is_done_once_though_postgresql_drops_every_connection(bosquet, drills):
    if not bosquet.env.get("DATABASE_URL"):
        pytest.skip("Needs PostgreSQL.")
    bosquet.start("worker")
    drills.queue("held", "next")
    drills.started(1)

    bosquet.query(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    drills.started(2)
    drills.release()
    drills.await_states("done", "done")
    assert drills.change_sets() == ["held", "next"]
