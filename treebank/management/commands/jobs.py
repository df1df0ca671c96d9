from typing import Any

from django.core.management import CommandParser

from treebank import jobs
from treebank.errors import NotFound
from treebank.jobs.recovery import recover
from treebank.management.base import BosquetCommand
from treebank.models import Job
from treebank.projects import get_project


class Command(BosquetCommand):
    help = "List a project's jobs, oldest first, or cancel one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("--cancel", type=int, metavar="NUMBER", help="The job to stop.")

    def handle(self, *, project: str, cancel: int | None, **options: Any) -> None:
        rows = get_project(project).jobs.order_by("pk")
        if cancel is None:
            # Without a worker, nothing else would notice that a job's command was killed.
            recover()
            for job in rows:
                self.stdout.write(f"{job.pk}\t{job.kind}\t{job.state}\t{_outcome(job)}")
        elif unwanted := rows.filter(pk=cancel).first():
            jobs.cancel(job=unwanted, user=None)
            stopped = unwanted.state == Job.State.CANCELLED
            self.tell(f"Cancelled {unwanted}." if stopped else f"Asked {unwanted} to stop.")
        else:
            raise NotFound(f"{project} has no job {cancel}. `bosquet jobs {project}` lists them.")


def _outcome(job: Job) -> str:
    if job.state == Job.State.RUNNING:
        return f"{job.progress:.0%} {job.step}"
    return " ".join((job.error or job.result.get("summary", "")).split())
