import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from parsing.evaluation import DOUBTFUL, OFFERED, evaluate
from parsing.holdout import digest
from parsing.setups import setup_of
from treebank.conll.reader import Reader, read
from treebank.conll.sentence import Sentence
from treebank.errors import FileError, InvalidInput
from treebank.management.base import BosquetCommand, open_file
from treebank.projects import get_project
from treebank.wording import counted

TITLES = {
    "upos": "UPOS",
    "xpos": "XPOS",
    "feats": "Features",
    "lemmas": "Lemmas",
    "uas": "UAS",
    "las": "LAS",
    "las_full": "LAS with subtypes",
    "label_accuracy": "The MEMM's first label",
    "nonprojective_label_accuracy": "The same, on non-projective arcs",
    "nonprojective_recall": "Non-projective arcs, recall",
    "nonprojective_precision": "Non-projective arcs, precision",
    "fallback_share": "Sentences with a spanning tree",
    "corrections_per_sentence": "Corrections a sentence",
    "post_edits_per_sentence": "Wrong words a sentence",
    "errors_in_least_confident": f"Errors in the least confident {DOUBTFUL:.0%}",
    "right_among_alternatives": f"Errors mended by one of {OFFERED} alternatives",
}


class Command(BosquetCommand):
    help = "Score the active model on a gold file, from its words alone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project")
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true")
        parser.add_argument(
            "--quick", action="store_true", help="Skip corrections and confidence, which are slow."
        )
        parser.add_argument("--encoding", default="utf-8", metavar="E", help="Default: utf-8.")

    def handle(self, *args: Any, **options: Any) -> None:
        setup, path = setup_of(get_project(options["project"])), options["file"]
        learnt = Counter[str](dict.fromkeys(setup.model.seen if setup.model else (), 0))
        with open_file(path) as stream:
            reader = read(stream, name=path.name, encoding=options["encoding"])
            scores = evaluate(setup.parser, _gold(reader, learnt), thorough=not options["quick"])
        if not scores["sentences"]:
            raise InvalidInput(f"{path.name} has no sentence. Give a file of gold trees.")
        if known := learnt.total():
            self.tell(
                f"The model was trained on {known:,} of these sentences: the scores are too high."
            )
        if options["json"]:
            self.stdout.write(json.dumps(scores, indent=2))
            return
        self.tell(f"Scores of {setup} on {counted(int(scores['sentences']), 'sentence')}:")
        for key, title in TITLES.items():
            score = scores[key]
            self.stdout.write(f"{title:40}{'none' if score is None else f'{score:.2f}':>7}")


def _gold(reader: Reader, learnt: Counter[str]) -> Iterator[Sentence]:
    """Sentences whose digest is in `learnt` are counted there."""
    for block in reader:
        if fault := block.outline.fault:
            message = f"{fault}, so this is no gold tree. Complete the sentence or remove it."
            raise FileError(reader.name, block.line, message)
        sentence = Sentence.from_block(block.conllu)
        if (key := digest(sentence)) in learnt:
            learnt[key] += 1
        yield sentence
