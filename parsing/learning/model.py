"""Everything that one training learns."""

from dataclasses import dataclass

from parsing.grammar.types import Grammar
from parsing.learning.calibration import Calibration
from parsing.learning.lemmatiser import Lemmatiser
from parsing.learning.memm import Memm
from parsing.learning.tagger import Tagger
from parsing.learning.tagset import Tagset
from parsing.learning.vocabulary import OutsideLexicon, Vocabulary
from parsing.learning.words import Array
from parsing.segmentation.segmenter import Segmenter


@dataclass
class Model:
    tagset: Tagset
    labels: list[str]
    vocabulary: Vocabulary
    outside: OutsideLexicon
    tagger: Tagger
    lemmatiser: Lemmatiser
    reach: Array
    sketch_weights: Array
    memm: Memm
    head_weights: Array
    attachment_weights: Array
    displacement: Array
    tree_weights: Array
    calibration: Calibration
    retagger: Tagger
    grammar: Grammar
    segmenter: Segmenter
