import json
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from parsing import tag_tables, tagsets
from parsing.management.versions import VersionsCommand
from parsing.models import TagTableVersion
from parsing.tagsets import table as tables
from parsing.tagsets.conversion import Conversion
from treebank.conll.reader import read
from treebank.conll.sentence import Sentence
from treebank.management.base import open_file
from treebank.models import Project

BUILT_IN = ", ".join(tagsets.names())


class Command(VersionsCommand):
    help = "Manage the table of rules between a grammar's classes and a tagger's tags."
    model = TagTableVersion
    use_help = f"Its number, a built-in table ({BUILT_IN}), or `none`."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        upload = self.add_action("upload", "Store a file as the next version, and use it.")
        self.add_file(upload, "A tab-separated table.")
        rate = self.add_action("rate", "Show how often the table corrects the predicted tags.")
        self.add_file(rate, "CoNLL, parsed from its words. Default: the gold trees.", nargs="?")
        rate.add_argument("--json", action="store_true", help="Write JSON.")
        conversion = self.add_action(
            "convert", "Write CoNLL-U for a tagged file, with UPOS from its XPOS.", project=False
        )
        conversion.add_argument("table", help=f"A file, or a built-in table ({BUILT_IN}).")
        self.add_file(conversion, "CoNLL-U or CoNLL-X.")
        conversion.add_argument(
            "--classes", action="store_true", help="The file's XPOS holds a grammar's classes."
        )

    def upload(self, project: Project, file: Path, encoding: str, **options: Any) -> None:
        with open_file(file) as stream:
            _, notices = tag_tables.add_table(
                project=project, name=file.name, stream=stream, encoding=encoding, user=None
            )
        self.tell("\n".join(notices))

    def use(self, project: Project, version: str, **options: Any) -> None:
        if version.isdecimal() or version == "none":
            super().use(project, version)
            return
        _, notices = tag_tables.add_built_in(project=project, name=version.lower(), user=None)
        self.tell("\n".join(notices))

    def rate(self, project: Project, file: Path | None, encoding: str, **options: Any) -> None:
        result: dict[str, Any]
        if file:
            with open_file(file) as stream:
                blocks = read(stream, name=file.name, encoding=encoding)
                sentences = (Sentence.from_block(block.conllu) for block in blocks)
                result = {**tag_tables.rate_on(project, sentences), "notices": blocks.notices}
        else:
            result = self.run_here(project=project, kind="correction_rate", parameters={})
        for notice in result.pop("notices"):
            self.tell(notice)
        if options["json"]:
            self.stdout.write(json.dumps(result, ensure_ascii=False, indent=2))
            return
        self.stdout.write(result["summary"])
        rows = result["corrections"]
        for cells in [*rows[:1], *(row.values() for row in rows)]:
            self.stdout.write("\t".join(map(str, cells)))

    def convert(self, table: str, file: Path, encoding: str, classes: bool, **options: Any) -> None:
        if table.lower() in tagsets.names():
            text = tagsets.text(table.lower())
        else:
            with open_file(Path(table)) as stream:
                text = tables.decode(stream, table)
        conversion = Conversion(tables.read(text, table), classes)
        with open_file(file) as stream:
            blocks = read(stream, name=file.name, encoding=encoding)
            for block in blocks:
                sentence = Sentence.from_block(block.conllu)
                conversion.apply(sentence.words)
                self.stdout.write(f"{sentence.block()}\n", ending="")
        self.tell("\n".join([*blocks.notices, *conversion.notices]))
