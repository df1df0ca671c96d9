"""Picking up after processes that died."""

import logging

from treebank.changes import sweep_abandoned
from treebank.jobs import liveness
from treebank.jobs.attempt import retry
from treebank.models import Job

logger = logging.getLogger(__name__)


def recover() -> None:
    """Queue again, or fail, each job whose runner is gone, and sweep what was half written."""
    for job in Job.objects.unfinished().exclude(runner=""):
        if liveness.is_abandoned(job):
            who = "its command" if job.foreground else "its worker"
            if retry(job, cause=f"{who} was killed, perhaps for want of memory"):
                logger.warning("The %s was cut off, because %s stopped.", job, who)
            liveness.forget(job)
    sweep_abandoned()
