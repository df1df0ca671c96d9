from typing import Any

from django.core.management import CommandParser

from treebank.management.base import JobCommand
from treebank.projects import get_project


class Command(JobCommand):
    help = "Store label candidates and a best tree for each sentence without a gold tree."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project")

    def handle(self, *args: Any, **options: Any) -> None:
        self.run_job(project=get_project(options["project"]), kind="preannotate", parameters={})
