import json
import os
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from parsing.crossvalidation import KIND, runs
from parsing.experiments import tables
from parsing.experiments.folds import FOLDS, check_folds
from treebank.errors import InvalidInput, NotFound
from treebank.management.base import JobCommand
from treebank.models import Job, Project
from treebank.projects import get_project


class Command(JobCommand):
    help = "Score the parser on the project's gold trees, each fold with a model of the others."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project")
        parser.add_argument(
            "--folds", type=int, default=FOLDS, metavar="N", help=f"Default: {FOLDS}."
        )
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="Draw Figure 4 there.")
        parser.add_argument(
            "--show", type=int, metavar="JOB", help="Give the results of an earlier run instead."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        project, plot, earlier = get_project(options["project"]), options["plot"], options["show"]
        check_folds(options["folds"])
        parameters = {"folds": options["folds"]}
        if self.background:
            if plot or earlier is not None:
                raise InvalidInput(
                    "--background gives no results yet. Once its job is done, ask for them with"
                    " --show JOB, and --plot if you wish."
                )
            self.run_job(project=project, kind=KIND, parameters=parameters)
            return
        if plot:
            _check_writable(plot)
        if earlier is None:
            result = self.run_here(project=project, kind=KIND, parameters=parameters)
        else:
            result = _result(project, earlier)

        report = result["report"]
        if options["json"]:
            self.stdout.write(json.dumps(report, indent=2))
        else:
            self.stdout.write("\n".join(table(report).text() for table in tables.TABLES))
        for message in (*result["notices"], result["summary"]):
            self.tell(message)
        if plot:
            plot.write_text(tables.plot(report, standalone=True), encoding="utf-8")


def _check_writable(plot: Path) -> None:
    """Before the trainings, not after them."""
    if plot.suffix.lower() != ".svg":
        raise InvalidInput(f"The plot is in SVG, so give a name that ends in .svg, not {plot}.")
    place = plot if os.path.lexists(plot) else plot.parent
    if not os.access(place, os.W_OK) or plot.is_dir() or not plot.parent.is_dir():
        raise InvalidInput(f"Cannot write {plot}. Name a file in a folder that you may write to.")


def _result(project: Project, number: int) -> dict[str, Any]:
    job = runs(None).filter(project=project, pk=number).first()
    if not job:
        raise NotFound(f"{project} has no cross-validation numbered {number}. See its jobs.")
    if job.state != Job.State.DONE:
        raise InvalidInput(
            f"The {job} has no results. Its state is: {job.state}. {job.error}".strip()
        )
    return dict(job.result)
