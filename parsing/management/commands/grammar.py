from argparse import SUPPRESS, ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from parsing.errors import TooAmbiguous
from parsing.grammar.reading import MOST_CHARACTERS, decode, read
from parsing.grammar.types import Grammar
from parsing.grammar.units import Units
from parsing.parser import Parser
from treebank.errors import InvalidInput
from treebank.management.base import BosquetCommand, open_file


class Command(BosquetCommand):
    help = "Parse a sentence with a written grammar."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
        parse = actions.add_parser(
            "parse", help="Write every analysis of a sentence as CoNLL-U. Needs no project."
        )
        _add_file(parse)
        parse.add_argument("sentence", help="Its words, with spaces between them.")
        parse.add_argument("--count", action="store_true", help="Write only their number.")
        parse.add_argument("--best", type=int, metavar="K", help="Write only the K best.")
        parse.add_argument(
            "--labels",
            default="",
            help="A label for each word, as in 'pred S det|a-obj _'. A _ leaves the word free.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        getattr(self, options["action"])(options)

    def parse(self, options: dict[str, Any]) -> None:
        if options["best"] is not None and options["best"] < 1:
            raise InvalidInput("--best must be 1 or more.")
        grammar = _read(options)
        words = Units(grammar).join(options["sentence"].split())
        labels = [None if own == "_" else own.split("|") for own in options["labels"].split()]
        session = Parser(grammar=grammar, strict=True).open(words)
        if options["count"]:
            self.stdout.write(str(count := session.count(labels=labels)))
            if not count.number:
                session.parse(labels=labels)  # raises, with the reason
            return
        number = 0
        try:
            for number, parse in enumerate(
                islice(session.analyses(labels=labels), options["best"]), 1
            ):
                header = f"# sent_id = {number}\n# text = {' '.join(words)}\n"
                self.stdout.write(f"{header}{parse.conllu()}\n", ending="")
        except TooAmbiguous as error:
            if not number:
                raise
            self.tell(f"Stopped after {number:,} analyses. {error}")


def _add_file(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="The grammar.")
    parser.add_argument("--encoding", default="utf-8", metavar="E", help="Default: utf-8.")
    parser.add_argument("--traceback", action="store_true", help=SUPPRESS)


def _read(options: dict[str, Any]) -> Grammar:
    path = options["file"]
    with open_file(path) as stream:
        text = decode(stream.read(4 * MOST_CHARACTERS + 1), path.name, options["encoding"])
    return read(text, path.name)
