"""The demo's gold trees, and a model that saw only half of them."""

from functools import cache
from pathlib import Path

from parsing.learning.training import Training
from parsing.pins import Require
from treebank.conll.sentence import DEPREL, FORM, HEAD, Sentence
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


def forms_of(sentence):
    return [word[FORM] for word in sentence.words]


def pins_of(sentence):
    """Those that require its whole tree."""
    return [Require(n, int(word[HEAD]), word[DEPREL]) for n, word in enumerate(sentence.words, 1)]
