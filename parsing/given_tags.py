"""Tells the tagger the tags that are settled, so that a word's other columns agree with them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from parsing.keeping import Cells
from parsing.learning.tagger import Given
from parsing.learning.words import Array, Words
from parsing.pipeline import Pipeline
from treebank.conll.sentence import DEPREL, FEATS, HEAD, LEMMA, UNSET, UPOS, XPOS, Row

# A word's UPOS, XPOS and FEATS, with None for each that is open.
_Tags = tuple[str | None, ...]


class GivenTags:
    """For a batch of sentences. As in `Words`, each sentence has a first row for its root."""

    def __init__(self, pipeline: Pipeline, settled: Sequence[Sequence[Cells]]) -> None:
        self._pipeline, self._tagset = pipeline, pipeline.model.tagset
        rows = (cells for tree in settled for cells in (Cells(), *tree))
        matching = cache(self._matching)
        # The analyses that each row may have; none where nothing that the model knows is settled.
        self._options = [matching(tuple(map(own.get, (UPOS, XPOS, FEATS)))) for own in rows]

    @property
    def given(self) -> Given | None:
        if not any(map(len, self._options)):
            return None
        size = len(self._options)
        given = Given(np.ones((size, len(self._tagset.classes)), bool), np.full(size, -1))
        for row, options in enumerate(self._options):
            if len(options):
                given.classes[row] = False
                given.classes[row, self._tagset.class_of[options]] = True
            if len(options) == 1:
                given.analyses[row] = options[0]
        return given

    def retag(self, words: Words, trees: Sequence[Sequence[Row]]) -> None:
        """Predict the lemma and the tags again, in place, where some tag is settled."""
        if not (given := self.given):
            return
        pipeline, root = self._pipeline, [UNSET] * (DEPREL + 1)
        rows = [word for tree in trees for word in (root, *tree)]
        numbers = pipeline.label_numbers
        heads = np.array([0 if row[HEAD] == UNSET else int(row[HEAD]) for row in rows], np.int32)
        labels = np.array([numbers.get(row[DEPREL], len(numbers)) for row in rows], np.int32)
        analyses, _ = pipeline.retag(words, heads, labels, given)
        for row, options in enumerate(self._options):
            if len(options) and analyses[row] not in options:
                analyses[row] = self._nearest(analyses[row], options)
        lemmas = pipeline.model.lemmatiser.lemmatise(words.forms, analyses)
        for word, options, analysis, lemma in zip(
            rows, self._options, analyses.tolist(), lemmas, strict=True
        ):
            if len(options):
                word[LEMMA:HEAD] = lemma, *self._tagset.analyses[analysis]

    def _matching(self, tags: _Tags) -> Array:
        """The analyses with all these tags or, if the model has none, with the most telling."""
        for places in ((0, 1, 2), (0, 1), (0, 2), (0,), (1, 2), (1,)):
            wanted = [(place, tags[place]) for place in places if tags[place] is not None]
            found = [
                number
                for number, analysis in enumerate(self._tagset.analyses if wanted else ())
                if all(analysis[place] == tag for place, tag in wanted)
            ]
            # Features alone say too little of a class that the model has never met.
            if found and (tags[0] is None or wanted[0][0] < 2):
                return np.array(found)
        return np.array([], int)

    def _nearest(self, analysis: int, options: Array) -> int:
        """The tagger can be held to a class, but not to an XPOS within it."""
        analyses = self._tagset.analyses
        traits = set(analyses[analysis].traits)
        return int(min(options, key=lambda own: len(traits ^ {*analyses[own].traits})))
