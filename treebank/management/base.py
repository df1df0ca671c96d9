"""What Bosquet's commands have in common."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import BaseCommand, CommandError, CommandParser

from treebank.errors import BosquetError, InvalidInput
from treebank.models import Project
from treebank.models.job import Files
from treebank.progress import Progress, silent

# These still work, but would bury a command's own options in its --help.
DJANGO_OPTIONS = {
    "--version",
    "--verbosity",
    "--settings",
    "--pythonpath",
    "--no-color",
    "--force-color",
}


class Error(CommandError):
    """Django prints the name of the class before the message."""


class BosquetCommand(BaseCommand):
    """Results go to `self.stdout` and all else to `self.tell`. A `BosquetError` is exit 1."""

    # False for a command that needs no project: it then makes no home either.
    needs_database = True
    # The checks would load every page of the site. `serve` runs them.
    requires_system_checks = []
    suppressed_base_arguments = DJANGO_OPTIONS

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except BosquetError as error:
            raise Error(str(error)) from error

    def tell(self, message: str) -> None:
        """Write a notice, which is not an error and is not coloured as one."""
        with _clear_of_bars():
            self.stderr.write(message, style_func=str)

    def run_here(
        self, *, project: Project, kind: str, parameters: dict[str, Any], files: Files = ()
    ) -> dict[str, Any]:
        """Run a job in the foreground, with a progress bar, and return its result."""
        from treebank.jobs import foreground

        with progress_bar() as progress:
            return foreground.run(
                project=project,
                kind=kind,
                parameters=parameters,
                files=files,
                progress=progress,
                tell=self.tell,
            )


class JobCommand(BosquetCommand):
    """A command whose work is a job, run here or handed to a worker."""

    background = False

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument(
            "--background",
            action="store_true",
            help="Queue the job for a worker, print its number and return at once.",
        )
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        self.background = options.get("background", False)
        return super().execute(*args, **options)

    def run_job(
        self, *, project: Project, kind: str, parameters: dict[str, Any], files: Files = ()
    ) -> None:
        from treebank.jobs import broker, enqueue

        if self.background:
            broker.check()
            job = enqueue(project=project, kind=kind, parameters=parameters, user=None, files=files)
            self.stdout.write(str(job.pk))
            self.tell(f"Queued {job}. `bosquet serve` or `bosquet worker` will run it.")
            return
        result = self.run_here(project=project, kind=kind, parameters=parameters, files=files)
        for message in filter(None, [*result.get("notices", []), result.get("summary")]):
            self.tell(message)


def open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except IsADirectoryError:
        raise InvalidInput(f"{path} is a folder. Name its files, as in {path}/*.conllu.") from None
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from None


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return

    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1, bar_format=layout, leave=False, miniters=0, dynamic_ncols=True) as bar:

        def advance(step: str, fraction: float, /) -> None:
            bar.update(fraction - bar.n)
            if step != bar.desc:
                bar.set_description_str(step)

        yield advance


@contextmanager
def _clear_of_bars() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return

    from tqdm import tqdm

    with tqdm.external_write_mode(sys.stderr):
        yield
