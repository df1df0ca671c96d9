from typing import Any

from django.core.management import CommandParser

from treebank.management.base import JobCommand
from treebank.projects import get_project


class Command(JobCommand):
    help = "Make a model and a grammar from the gold trees."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project")

    def handle(self, *args: Any, **options: Any) -> None:
        self.run_job(project=get_project(options["project"]), kind="train", parameters={})
