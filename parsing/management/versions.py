"""What the commands for lexicons and tag tables share: list, upload, use and download."""

from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from parsing.configuration import configure
from parsing.models import Uploaded
from parsing.setups import settings_of
from treebank.errors import InvalidInput, NotFound
from treebank.management.base import BosquetCommand
from treebank.models import Project
from treebank.projects import get_project


class VersionsCommand(BosquetCommand):
    """Each action is the method of its name."""

    model: type[Uploaded]
    use_help = "Its number, or `none`."

    def add_arguments(self, parser: CommandParser) -> None:
        self._actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
        self.add_action("list", "List the versions, newest first. A * marks the one in use.")
        self.add_action("use", "Choose a version.").add_argument("version", help=self.use_help)
        self.add_action("download", "Write a version to standard output.").add_argument(
            "version", nargs="?", help="Its number. Default: the one in use."
        )

    def add_action(self, name: str, meaning: str, *, project: bool = True) -> ArgumentParser:
        action: ArgumentParser = self._actions.add_parser(name, help=meaning, description=meaning)
        action.add_argument("--traceback", action="store_true", help=SUPPRESS)
        if project:
            action.add_argument("project")
        return action

    def add_file(self, action: ArgumentParser, meaning: str, **more: Any) -> None:
        action.add_argument("file", type=Path, help=meaning, **more)
        action.add_argument("--encoding", default="utf-8", metavar="E", help="Default: utf-8.")

    def handle(self, *args: Any, **options: Any) -> None:
        if "project" in options:
            options["project"] = get_project(options["project"])
        getattr(self, options["action"])(**options)

    def list(self, project: Project, **options: Any) -> None:
        in_use = getattr(settings_of(project), self.model.setting)
        for version in self.model.listed(project):
            mark, day = "*" if version == in_use else "", f"{version.created_at:%Y-%m-%d}"
            self.stdout.write(f"{version.number}{mark}\t{day}\t{version.size}\t{version.name}")

    def use(self, project: Project, version: str, **options: Any) -> None:
        chosen = None if version == "none" else self._version(project, version)
        configure(project=project, user=None, **{self.model.setting: chosen})
        self.tell(f"Now using {chosen or f'no {self.model._meta.verbose_name}'}.")

    def download(self, project: Project, version: str | None, **options: Any) -> None:
        in_use = getattr(settings_of(project), self.model.setting)
        if not (chosen := self._version(project, version) if version else in_use):
            raise InvalidInput(f"{project} uses no {self.model._meta.verbose_name}. Give a number.")
        self.stdout.write(chosen.text, ending="")

    def _version(self, project: Project, number: str) -> Uploaded:
        versions: dict[str, Uploaded]
        versions = {str(version.number): version for version in self.model.listed(project)}
        if number not in versions:
            noun, numbers = self.model._meta.verbose_name, ", ".join(reversed(versions)) or "none"
            raise NotFound(f"{project} has no {noun} {number!r}. It has: {numbers}.")
        return versions[number]
