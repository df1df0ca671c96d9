"""The demo's gold trees, and a model that saw only half of them."""

from functools import cache
from pathlib import Path

from parsing.learning.training import Training
from treebank.conll.sentence import Sentence
from treebank.site import demo

FILES = sorted(Path(demo.__file__).parent.glob("gold-*.conllu"))
TREES = [
    Sentence.from_block(f"{block}\n")
    for path in FILES
    for block in path.read_text().split("\n\n")[:-1]
]
SEEN, UNSEEN = TREES[::2], TREES[1::2]


@cache
def model():
    return Training(SEEN, language="fr").run()


def file_of(sentences):
    return "".join(f"{sentence.block()}\n" for sentence in sentences)
