"""The job table, one step at a time."""

import io
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import IntegrityError, connection
from django.utils import timezone

import tests.drills.job_kinds  # noqa: F401
from treebank import jobs, leases
from treebank.errors import Cancelled, Forbidden, InvalidInput, NotFound, StaleRevision
from treebank.jobs import states
from treebank.jobs.attempt import perform
from treebank.jobs.recovery import recover
from treebank.models import Job, Membership, Role, Upload
from treebank.projects import create_project


@pytest.fixture
def project(db):

    return create_project(name="corpus", user=None)


def member(project, role):
    user = User.objects.create_user(role.name.lower())
    Membership.objects.create(project=project, user=user, role=role)
    return user


def queue(project, name="fine", user=None, **files):
    streams = [(name, io.BytesIO(content)) for name, content in files.items()]
    return jobs.enqueue(
        project=project, kind="drill", parameters={"name": name}, user=user, files=streams
    )


def test_only_curators_start_and_cancel_jobs(project):
    job = queue(project, user=member(project, Role.CURATOR))
    annotator, outsider = member(project, Role.ANNOTATOR), User.objects.create_user("outsider")
    for user, refusal in [(annotator, Forbidden), (outsider, NotFound)]:
        with pytest.raises(refusal):
            queue(project, user=user)
        with pytest.raises(refusal):
            jobs.cancel(job=job, user=user)
    assert [job.state for job in Job.objects.all()] == ["queued"]


def test_a_job_fails_if_its_author_lost_the_role_meanwhile(project):
    job = queue(project, user=member(project, Role.CURATOR))
    Membership.objects.update(role=Role.VIEWER)
    with pytest.raises(Forbidden):
        perform(states.claim(job.pk, lease=1))
    assert "role of curator" in Job.objects.get(state="failed").error


def test_an_unknown_kind_is_refused(project):
    with pytest.raises(InvalidInput, match=r"No kind of job is named 'dance'.*drill"):
        jobs.enqueue(project=project, kind="dance", parameters={}, user=None)


def test_a_job_reads_its_uploads_in_order(project):
    job = queue(project, b=b"first", a=b"second")
    assert perform(states.claim(job.pk, lease=1))["notices"] == ["b: first", "a: second"]


def test_uploads_are_dropped_however_a_job_ends(project):
    done, failed, cancelled = (queue(project, name, a=b"x") for name in ("fine", "refused", "no"))
    perform(states.claim(done.pk, lease=1))
    with pytest.raises(InvalidInput):
        perform(states.claim(failed.pk, lease=1))
    assert Upload.objects.get().job == cancelled
    jobs.cancel(job=cancelled, user=None)
    assert not Upload.objects.exists()


def test_uploads_past_the_limit_are_refused(project, settings):
    settings.MAX_UPLOAD_BYTES = 10
    with pytest.raises(InvalidInput, match=r"^b: .* Send fewer"):
        queue(project, a=b"12345", b=b"123456")
    assert not Job.objects.exists()
    queue(project, a=b"12345", b=b"12345")


@pytest.mark.parametrize("name", ["", "a" * 256, "nul\0", "caf\udce9"], ids=ascii)
def test_a_file_name_that_cannot_be_stored_is_refused(project, name):
    with pytest.raises(InvalidInput, match="Rename it"):
        queue(project, **{name: b""})


def test_a_message_that_quotes_anything_can_be_stored(project):
    job = queue(project)
    states.end(job, Job.State.FAILED, error="é \0 \udce9", result={"notices": ["\0"]})
    job.refresh_from_db()
    assert (job.error, job.result) == (r"é \0 \udce9", {"notices": [r"\0"]})


def test_a_job_is_claimed_once_and_in_its_turn(project):
    first, second = queue(project), queue(project)
    assert states.claim(second.pk, lease=1) is None
    assert states.claim(first.pk, lease=1).attempt == 1
    assert states.claim(first.pk, lease=2) is None
    assert states.claim(second.pk, lease=2) is None


def test_a_superseded_attempt_cannot_finish_the_job(project):
    job = queue(project, a=b"kept")
    with leases.hold() as lost:
        superseded = states.claim(job.pk, lease=lost)
    recover()
    current = states.claim(job.pk, lease=2)

    with pytest.raises(Cancelled):
        perform(superseded)
    job.refresh_from_db()
    assert (job.state, job.attempt, job.result) == ("running", 2, {})
    assert perform(current)["notices"] == ["a: kept"]


def test_silence_loses_a_job_only_where_workers_may_be_on_other_machines(project):
    job = queue(project)
    with leases.hold() as lease:
        states.claim(job.pk, lease=lease)
        recover()
        assert Job.objects.get().state == "running"
        Job.objects.update(heartbeat_at=timezone.now() - timedelta(hours=1))
        recover()
    assert Job.objects.get().state == ("running" if connection.vendor == "sqlite" else "queued")


def test_a_cancelled_job_is_not_tried_again_when_its_worker_dies(project):
    job = queue(project)
    with leases.hold() as lease:
        states.claim(job.pk, lease=lease)
        jobs.cancel(job=job, user=None)
    recover()
    assert Job.objects.get().state == "cancelled"


def test_it_is_too_late_to_cancel_a_job_that_is_done(project):
    job = queue(project)
    perform(states.claim(job.pk, lease=1))
    with pytest.raises(StaleRevision, match="too late"):
        jobs.cancel(job=job, user=None)


@pytest.mark.parametrize(
    "fields",
    [
        {"state": "paused"},
        {"state": "done"},
        {"state": "running"},
        {"state": "failed", "finished_at": timezone.now()},
        {"finished_at": timezone.now()},
        {"progress": 1.5},
    ],
)
def test_the_database_refuses_a_job_that_makes_no_sense(project, fields):
    with pytest.raises(IntegrityError):
        Job.objects.create(project=project, kind="drill", **fields)


def test_the_database_refuses_two_running_jobs_in_a_project(project):
    queue(project), queue(project)
    with pytest.raises(IntegrityError):
        Job.objects.update(state="running", heartbeat_at=timezone.now())
