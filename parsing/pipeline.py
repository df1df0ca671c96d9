"""Words in, trees out: tag, propose labels, prune, parse under the grammar, and tag again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from parsing.chart.forest import BACKOFF
from parsing.grammar.lexicon import Lexicon
from parsing.learning import context, stages, templates
from parsing.learning.linear import Linear
from parsing.learning.model import ALPHA, Model
from parsing.learning.pairs import Pairs
from parsing.learning.selection import Selection, prune
from parsing.learning.words import Array, Words


@dataclass
class Batch:
    """What the parser found, with an entry for each row of `words`."""

    words: Words
    analyses: Array
    lemmas: list[str]
    trees: stages.Trees
    # Shape (rows, labels).
    probabilities: Array
    possible: Array
    kept: Array

    def derivations(self) -> Iterator[dict[str, Any]]:
        """For each sentence, the words that needed the back-off, its anchors, and if it fell back."""
        starts = self.words.starts.tolist()
        hosts, tiers = self.trees.hosts.tolist(), self.trees.tiers.tolist()
        for (start, end), fallback in zip(pairwise(starts), self.trees.fallback, strict=True):
            yield {
                "backoff": [word for word, tier in enumerate(tiers[start:end]) if tier == BACKOFF],
                "anchors": [[word, host] for word, host in enumerate(hosts[start:end]) if host],
                "fallback": bool(fallback),
            }


class Parser:
    def __init__(self, model: Model, alpha: float = ALPHA) -> None:
        self.model, self.alpha = model, alpha
        self.lexicon = Lexicon(model.grammar, model.tagset.classes, model.labels)
        self._heads = Linear(model.head_weights)
        self._attachments = Linear(model.attachment_weights)
        self._trees = Linear(model.tree_weights)

    def analyse(self, sentences: Sequence[Sequence[str]]) -> Batch:
        model, lexicon, tagset = self.model, self.lexicon, self.model.tagset
        words = Words(sentences)
        context.add_vocabulary(words, model.vocabulary.look_up(words.columns["form"]))
        analyses, class_chances = model.tagger.tag(tagset, templates.TAGS.keys(words))
        context.add_tags(words, tagset, analyses, class_chances)
        context.add_lemmas(words, model.lemmatiser.lemmatise(words.forms, analyses))

        probabilities = model.memm.predict(templates.LABELS.keys(words), words.starts)
        context.add_labels(words, probabilities)
        possible, kept = prune(probabilities, class_chances, lexicon.possible, self.alpha)
        selection = Selection(probabilities, kept, lexicon.at_root, lexicon.below_root)
        trees = self._parse(words, selection)

        context.add_parse(words, trees.heads, trees.labels)
        analyses, _ = model.retagger.tag(tagset, templates.RETAGS.keys(words))
        lemmas = model.lemmatiser.lemmatise(words.forms, analyses)
        return Batch(words, analyses, lemmas, trees, probabilities, possible, kept)

    def _parse(self, words: Words, selection: Selection) -> stages.Trees:
        model, every = self.model, words.sentences
        pairs = Pairs(words, len(model.tagset.classes))
        heads = stages.Heads.empty(words)
        heads.fill(stages.head_selector(self._heads, words, pairs, model.reach), selection, every)
        context.add_tree(words, heads.heads[:, 0])
        attachments = stages.Attachments.empty(words)
        selector = stages.attachment_selector(self._attachments, words, pairs, selection, heads)
        attachments.fill(selector, every)
        features = stages.tree_features(words)
        scorer = stages.tree_scorer(
            self._trees, features, words, pairs, attachments, self.lexicon, model.displacement
        )
        trees = stages.Trees.empty(words)
        trees.fill(scorer, every)
        self.debug = heads, attachments
        return trees
