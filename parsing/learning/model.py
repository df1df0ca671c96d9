"""Everything that one training learns."""

from dataclasses import dataclass

from parsing.grammar.types import Grammar
from parsing.learning.lemmatiser import Lemmatiser
from parsing.learning.memm import Memm
from parsing.learning.tagger import Tagger
from parsing.learning.tagset import Tagset
from parsing.learning.vocabulary import Vocabulary
from parsing.learning.words import Array

ALPHA = 0.006


@dataclass
class Model:
    tagset: Tagset
    labels: list[str]
    vocabulary: Vocabulary
    tagger: Tagger
    lemmatiser: Lemmatiser
    memm: Memm
    reach: Array
    head_weights: Array
    attachment_weights: Array
    displacement: Array
    tree_weights: Array
    retagger: Tagger
    grammar: Grammar
