"""A job's changes of state. Each is one conditional update, because SQLite ignores row locks."""

from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F
from django.db.models.functions import Now

from treebank.jobs import broker
from treebank.models import Job, Upload
from treebank.models.job import JobQuerySet


def held(job: Job) -> JobQuerySet:
    """The row of `job`, unless it has ended or changed hands since `job` was read."""
    return Job.objects.filter(pk=job.pk, state=job.state, lease=job.lease).unfinished()


def claim(pk: int, *, lease: int, foreground: bool = False) -> Job | None:
    """Start a job, unless it is not its turn or someone else was quicker."""
    ready = Job.objects.ready().filter(pk=pk, foreground=foreground)
    try:
        with transaction.atomic():
            claimed = ready.update(
                state=Job.State.RUNNING,
                lease=lease,
                attempt=F("attempt") + 1,
                started_at=Now(),
                heartbeat_at=Now(),
            )
            return Job.objects.select_related("project", "author").get(pk=pk) if claimed else None
    except IntegrityError:
        # PostgreSQL may commit two new jobs out of order, so that each has been the oldest.
        return None


@transaction.atomic
def end(job: Job, state: Job.State, **fields: Any) -> bool:
    """End `job`, and let the project's next one start."""
    if not held(job).update(state=state, lease=None, finished_at=Now(), **storable(fields)):
        return False
    Upload.objects.filter(job=job).delete()
    announce_next(job)
    return True


@transaction.atomic
def requeue(job: Job, *, attempts_used: int) -> bool:
    """Give `job` back to the queue, where it keeps its place."""
    waiting = held(job).filter(cancel_requested=False)
    if not waiting.update(
        state=Job.State.QUEUED, lease=None, attempt=attempts_used, step="", progress=0
    ):
        return end(job, Job.State.CANCELLED)
    announce_next(job)
    return True


def announce_next(job: Job) -> None:
    transaction.on_commit(lambda: broker.announce(Job.objects.filter(project=job.project_id)))


def storable(value: Any) -> Any:
    """Escape what a database refuses in text. Messages quote users' files, which hold anything."""
    if isinstance(value, str):
        return value.replace("\0", "\\0").encode(errors="backslashreplace").decode()
    if isinstance(value, dict):
        return {key: storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [storable(item) for item in value]
    return value
