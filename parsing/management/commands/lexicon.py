from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from parsing.management.versions import VersionsCommand
from parsing.models import LexiconVersion
from parsing.outside_lexicon import add_lexicon
from treebank.management.base import open_file
from treebank.models import Project


class Command(VersionsCommand):
    help = "Manage the outside lexicon of forms and classes that helps a project's tagger."
    model = LexiconVersion

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        upload = self.add_action("upload", "Store a file as the next version, and use it.")
        self.add_file(upload, "A tab-separated table, or CoNLL (.conllu, .conllx, .conll).")
        for column, default in (("form", "1, or FORM"), ("class", "2, or UPOS")):
            upload.add_argument(
                f"--{column}",
                dest=f"{column}_column",
                default="",
                metavar="COLUMN",
                help=f"Its number or its heading. Default: {default} in CoNLL.",
            )

    def upload(self, project: Project, file: Path, **options: Any) -> None:
        layout = {name: options[name] for name in ("form_column", "class_column", "encoding")}
        with open_file(file) as stream:
            _, notices = add_lexicon(
                project=project, name=file.name, stream=stream, user=None, **layout
            )
        self.tell("\n".join(notices))
