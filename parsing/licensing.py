"""Whether a grammar derives a given tree without back-off, and by which types."""

from collections.abc import Sequence

from parsing.errors import TooAmbiguous
from parsing.exhaustive import Analyses
from parsing.grammar.dictionary import Dictionary
from parsing.grammar.lifting import derive
from parsing.grammar.types import class_of
from parsing.pins import Pins, Require
from parsing.weaving import MOST_WORDS, Weave
from treebank.conll.sentence import DEPREL, FORM, HEAD, UPOS, XPOS, Row


def derivations(dictionary: Dictionary, tree: Sequence[Row]) -> Analyses | None:
    """Those of a well-formed tree, or None if the grammar does not license it.

    A word has the types of its entries, and those of the classes that UPOS and XPOS name.
    `TooAmbiguous` means that the chart could not decide.
    """
    heads, labels = [int(word[HEAD]) for word in tree], [word[DEPREL] for word in tree]
    if len(tree) > MOST_WORDS:
        raise TooAmbiguous(f"A grammar alone parses up to {MOST_WORDS} words.")
    if not set(labels).issubset(dictionary.labels):
        return None
    arcs = enumerate(zip(heads, labels, strict=True), 1)
    pins = Pins((Require(word, *arc) for word, arc in arcs), len(tree))
    forms = [word[FORM] for word in tree]
    classes = [[class_of(word[UPOS], word[XPOS]), word[XPOS]] for word in tree]
    # A grammar may displace any word, but seldom needs more than those that lifting moves, and
    # the chart is far smaller without the others.
    hosts, _ = derive(heads, [0] * len(tree))
    lifted = {word for word, head in enumerate(heads, 1) if hosts[word - 1] != head}
    for displaceable in (lifted, None):
        analyses = Analyses(
            Weave(dictionary, forms, pins, guessed=classes, displaceable=displaceable)
        )
        if analyses.exist:
            return analyses
    return None
