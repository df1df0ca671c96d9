"""Jobs run by the command that asks for them."""

import os
import pty
import signal
import subprocess
import termios

import pytest

from tests.installation import eventually


def test_the_summary_goes_to_standard_error(bosquet, drills):
    done = bosquet.run("drill", "fine")
    assert (done.stdout, done.stderr) == ("", "Drilled fine.\n")
    assert drills.column("state") == ["done"]


def test_a_terminal_shows_a_progress_bar(bosquet, drills):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run(bosquet.command("drill", "fine"), env=bosquet.env, stderr=terminal, check=True)
    shown = os.read(screen, 2**16).decode()
    os.close(screen)
    os.close(terminal)
    assert "drilling  25%|" in shown
    assert shown.endswith("\rDrilled fine.\r\n")


def test_a_refusal_is_one_message(bosquet, drills):
    done = bosquet.run("drill", "refused", check=False)
    assert (done.returncode, done.stderr) == (1, "Error: corpus.conllu, line 3: found 9 columns.\n")


def test_a_fault_has_a_traceback_only_on_request(bosquet, drills):
    done = bosquet.run("drill", "buggy", check=False)
    assert done.returncode == 1
    assert "--traceback" in done.stderr
    bosquet.start("drill", "buggy", "--traceback").expect(r"job_kinds\.py")


def test_jobs_queued_earlier_are_run_first_when_there_is_no_worker(bosquet, drills):
    drills.queue("earlier", "refused")
    done = bosquet.run("drill", "mine")
    assert "Running drill job 1 first" in done.stderr
    assert "drill job 2 did not finish. corpus.conllu, line 3" in done.stderr
    assert drills.column("state") == ["done", "failed", "done"]
    assert drills.change_sets() == ["earlier", "mine"]


def test_a_command_says_what_it_waits_for_and_workers_leave_its_job_alone(bosquet, drills):
    worker = bosquet.start("worker")
    drills.queue("held")
    drills.started(1)
    command = bosquet.start("drill", "mine")
    command.expect("Waiting for drill job 1")
    drills.queue("later")

    drills.release()
    drills.await_states("done", "done", "done")
    assert drills.started() == [("held", worker.pid), ("mine", command.pid), ("later", worker.pid)]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_command_leaves_nothing(bosquet, drills, stop):
    command = bosquet.start("drill", "held")
    drills.started(1)
    command.send_signal(stop)
    assert (command.wait(60), command.output) == (130, "Interrupted.\n")
    assert drills.column("state") == ["cancelled"]
    assert drills.change_sets() == []


def test_interrupting_a_command_does_not_cancel_the_job_that_it_ran_for_another(bosquet, drills):
    drills.queue("held")
    command = bosquet.start("drill", "mine")
    drills.started(1)
    assert command.stop() == 130
    assert drills.column("state") == ["queued", "cancelled"]


@pytest.fixture
def killed(bosquet, drills):
    command = bosquet.start("drill", "held")
    drills.started(1)
    command.kill()
    eventually(lambda: command.poll() is not None)


def test_a_killed_command_does_not_hold_up_the_next(bosquet, drills, killed):
    bosquet.run("drill", "next")
    assert drills.column("state") == ["failed", "done"]
    assert "Run the command again" in drills.column("error")[0]
    assert drills.change_sets() == ["next"]


def test_a_killed_command_is_not_listed_as_running(bosquet, drills, killed):
    bosquet.run("jobs", "first")
    assert drills.column("state") == ["failed"]
