"""Running a job in the process that asks for it, in its turn among the project's other jobs."""

import time
from collections.abc import Callable
from typing import Any

from django.db.models.functions import Now

from treebank import leases
from treebank.errors import Cancelled
from treebank.failures import explain
from treebank.jobs import states
from treebank.jobs.attempt import perform
from treebank.jobs.heartbeat import Heartbeat
from treebank.jobs.kinds import kind_named
from treebank.jobs.recovery import recover
from treebank.jobs.watches import give_way
from treebank.models import Job, Project
from treebank.models.job import Files
from treebank.progress import Progress

POLL_SECONDS = 0.5


def run(
    *,
    project: Project,
    kind: str,
    parameters: dict[str, Any],
    files: Files = (),
    progress: Progress,
    tell: Callable[[str], None],
) -> dict[str, Any]:
    """Run a job for the command line and return its result. `tell` hears why it has to wait."""
    kind_named(kind)
    with leases.hold() as lease:
        job = Job.objects.create(
            project=project,
            kind=kind,
            parameters=parameters,
            foreground=True,
            lease=lease,
            heartbeat_at=Now(),
        )
        try:
            claimed = _await_turn(job, lease, progress, tell)
        except BaseException:
            states.end(job, Job.State.CANCELLED)
            raise
        claimed.local_files = files
        return perform(claimed, progress)


def _await_turn(job: Job, lease: int, progress: Progress, tell: Callable[[str], None]) -> Job:
    awaited = None
    while True:
        give_way(job)
        recover()
        if claimed := states.claim(job.pk, lease=lease, foreground=True):
            return claimed
        if not states.held(job).update(heartbeat_at=Now()):
            raise Cancelled(f"The {job} was cancelled.")
        others = Job.objects.unfinished().filter(project=job.project).exclude(pk=job.pk)
        ahead = others.order_by("pk").first()
        if ahead is None:
            continue
        # There may be no worker at all, so do its work rather than wait for one.
        if claimed := states.claim(ahead.pk, lease=lease):
            tell(f"Running {ahead} first, which was queued earlier.")
            with Heartbeat(job, progress):
                _perform_for_another(claimed, progress, tell)
            continue
        if ahead != awaited:
            tell(f"Waiting for {ahead} to end: a project runs one job at a time.")
            awaited = ahead
        progress(f"{ahead}: {ahead.step or ahead.state}", ahead.progress)
        time.sleep(POLL_SECONDS)


def _perform_for_another(job: Job, progress: Progress, tell: Callable[[str], None]) -> None:
    try:
        tell(perform(job, progress).get("summary", ""))
    except Exception as error:
        tell(f"The {job} did not finish. {explain(error) or repr(error)}")
