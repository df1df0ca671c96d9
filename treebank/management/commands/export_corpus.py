from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from treebank.exporting import FORMATS, LAYERS, export, export_folder
from treebank.management.base import BosquetCommand
from treebank.projects import get_project


class Command(BosquetCommand):
    help = "Write a project's trees as CoNLL-U or CoNLL-X."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project")
        trees = parser.add_mutually_exclusive_group()
        trees.add_argument(
            "--layer",
            choices=LAYERS,
            help="current is each sentence's gold tree, else its source. The default is gold,"
            " or current with --out.",
        )
        trees.add_argument("--annotator", default="", metavar="NAME", help="This person's trees.")
        parser.add_argument("--document", default="", metavar="NAME", help="Only this file.")
        parser.add_argument(
            "--out",
            type=Path,
            metavar="DIR",
            help="Write each imported file here under its own name, not to standard output.",
        )
        parser.add_argument("--format", choices=FORMATS, default="")

    def handle(self, *args: Any, **options: Any) -> None:
        choice = {name: options[name] for name in ("annotator", "document", "format")}
        if options["layer"]:
            choice["layer"] = options["layer"]
        project = get_project(options["project"])
        if options["out"]:
            result = export_folder(project=project, folder=options["out"], user=None, **choice)
            messages = [*result["notices"], result["summary"]]
        else:
            exported = export(project=project, user=None, **choice)
            for chunk in exported.chunks():
                self.stdout.write(chunk, ending="")
            messages = exported.notices
        for message in messages:
            self.tell(message)
