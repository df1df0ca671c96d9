from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from parsing.keeping import named_columns
from parsing.setups import setup_of
from parsing.streaming import parse_blocks
from treebank.conll.reader import read
from treebank.conll.sentence import Sentence
from treebank.conll.source import Source, holds_text
from treebank.errors import InvalidInput
from treebank.management.base import BosquetCommand, open_file
from treebank.projects import get_project
from treebank.wording import counted

MOST_REASONS = 5


class Command(BosquetCommand):
    help = "Write CoNLL-U for a file with the active model, storing nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project")
        parser.add_argument(
            "file", type=Path, help="CoNLL, whose words are kept, or plain text (.txt)."
        )
        parser.add_argument(
            "--threads", type=int, default=1, metavar="N", help="Cores to use. Default: 1."
        )
        parser.add_argument(
            "--keep",
            metavar="COLUMNS",
            help="Columns to keep where the file has them, such as lemma,upos,feats; or `none`.",
        )
        parser.add_argument("--encoding", default="utf-8", metavar="E", help="Default: utf-8.")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["threads"] < 1:
            raise InvalidInput("--threads must be 1 or more.")
        project = get_project(options["project"])
        path, encoding = options["file"], options["encoding"]
        setup = setup_of(project)
        refused, reasons = count(), []

        def note(sentence: Sentence, reason: str) -> None:
            if next(refused) < MOST_REASONS:
                reasons.append((sentence, reason))

        how = replace(setup.filling, on_refusal=note)
        if options["keep"] is not None:
            how = replace(how, keep=named_columns(options["keep"]))
        with open_file(path) as stream:
            if holds_text(stream, path.name, encoding):
                from parsing.text_readers import read_text

                source = Source(stream, path.name, encoding)
                blocks = ((conllu, words) for _, conllu, words in read_text(project, source, ()))
            else:
                source = reader = read(stream, name=path.name, encoding=encoding)
                blocks = ((block.conllu, block.outline.length) for block in reader)
            for text in parse_blocks(setup.parser, blocks, path.stem, how, options["threads"]):
                self.stdout.write(text, ending="")
        for notice in source.notices:
            self.tell(notice)
        if total := next(refused):
            self.tell(f"{path.name}: {counted(total, 'sentence')} got no whole tree.")
        for sentence, reason in reasons:
            self.tell(f"  {sentence.metadata('sent_id')}: {reason}")
