"""The classes and morphological analyses of a treebank, and what other models read from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple, Self

import numpy as np

from parsing.grammar.types import class_of
from parsing.learning.rows import Analyses
from parsing.learning.spelling import digest
from parsing.learning.words import Array
from treebank.conll.sentence import UNSET

MOST_TRAITS = 110
_AGREEING = ("Gender", "Number", "Case", "Person")
_SYNTACTIC = ("VerbForm", "Case", "PronType", "Reflex")


class Analysis(NamedTuple):
    upos: str
    xpos: str
    feats: str

    @property
    def word_class(self) -> str:
        return class_of(self.upos, self.xpos)

    @property
    def features(self) -> dict[str, str]:
        pairs = (feature.partition("=") for feature in self.feats.split("|") if feature != UNSET)
        return {name: value for name, _, value in pairs}

    @property
    def traits(self) -> list[str]:
        return [f"xpos {self.xpos}", *self.feats.split("|")]


@dataclass
class Tagset:
    analyses: list[Analysis]  # grouped by class
    traits: list[str]
    # The classes that are verbs, nouns, prepositions, subordinators and conjunctions.
    groups: dict[str, list[str]]

    @classmethod
    def collect(cls, forms: Sequence[str], tags: Sequence[Analysis], roots: Iterable[bool]) -> Self:
        counts = Counter(tags)
        analyses = sorted(counts, key=lambda analysis: (analysis.word_class, analysis))
        traits: Counter[str] = Counter()
        # A trait that every analysis of a class shares tells none of them apart.
        for word_class in dict.fromkeys(analysis.word_class for analysis in analyses):
            members = [analysis for analysis in analyses if analysis.word_class == word_class]
            shared = set.intersection(*(set(analysis.traits) for analysis in members))
            for analysis in members:
                for trait in analysis.traits:
                    traits[trait] += counts[analysis] * (trait not in shared)
        frequent = [trait for trait, count in traits.most_common(MOST_TRAITS) if count]
        return cls(analyses, frequent, _find_groups(forms, [tag.word_class for tag in tags], roots))

    @cached_property
    def classes(self) -> list[str]:
        return list(dict.fromkeys(analysis.word_class for analysis in self.analyses))

    @cached_property
    def class_of(self) -> Array:
        """The number of each analysis's class."""
        numbers = {name: number for number, name in enumerate(self.classes)}
        return np.array([numbers[analysis.word_class] for analysis in self.analyses], np.int32)

    @property
    def outcomes(self) -> int:
        return len(self.classes) + len(self.traits)

    @cached_property
    def chooser(self) -> Analyses:
        outcome = {trait: number for number, trait in enumerate(self.traits, len(self.classes))}
        traits = [
            [outcome[trait] for trait in analysis.traits if trait in outcome]
            for analysis in self.analyses
        ]
        return Analyses(
            [0, *accumulate(np.bincount(self.class_of).tolist())],
            [0, *accumulate(map(len, traits))],
            list(chain.from_iterable(traits)),
        )

    @cached_property
    def columns(self) -> dict[str, Array]:
        """Attributes of each analysis, and in last place those of the root."""
        features = [analysis.features for analysis in self.analyses]
        names = [analysis.word_class for analysis in self.analyses]
        columns: dict[str, list[int]] = {
            group: [name in members for name in names] for group, members in self.groups.items()
        }
        columns["subordinator"] = [
            marked or own.get("PronType") == "Rel"
            for marked, own in zip(columns["subordinator"], features, strict=True)
        ]
        columns["finite"] = [
            verb and own.get("VerbForm", "Fin") == "Fin"
            for verb, own in zip(columns["verb"], features, strict=True)
        ]
        columns["fine"] = [digest(_fine_tag(analysis)) for analysis in self.analyses]
        # One byte for each feature in which words agree; 0 where it is unmarked.
        columns["inflection"] = [
            sum(
                (digest(own[name]) % 255 + 1) << 8 * place
                for place, name in enumerate(_AGREEING)
                if name in own
            )
            for own in features
        ]
        table = {name: np.array([*values, 0], np.uint32) for name, values in columns.items()}
        table["tag"] = np.append(self.class_of, len(self.classes)).astype(np.uint32)
        table["analysis"] = np.arange(len(self.analyses) + 1, dtype=np.uint32)
        return table


def _fine_tag(analysis: Analysis) -> str:
    """The class, with the features that bear most on syntax."""
    features = analysis.features
    if syntactic := [features[name] for name in _SYNTACTIC if name in features]:
        return " ".join([analysis.word_class, *syntactic])
    return f"{analysis.word_class} {'' if any(features.values()) else analysis.xpos}"


def _find_groups(
    forms: Sequence[str], classes: Sequence[str], roots: Iterable[bool]
) -> dict[str, list[str]]:
    """Universal tags are known by name. In any other tagset the groups are told by their use."""
    counts = Counter(classes)
    if counts.keys() & {"VERB", "NOUN"}:
        return {
            "verb": ["VERB", "AUX"],
            "noun": ["NOUN", "PROPN", "PRON"],
            "preposition": ["ADP"],
            "subordinator": ["SCONJ"],
            "conjunction": ["CCONJ", "CONJ"],
        }
    spellings = defaultdict(set)
    for form, name in zip(forms, classes, strict=True):
        if any(map(str.isalpha, form)):
            spellings[name].add(form.lower())
    at_root = Counter(name for name, root in zip(classes, roots, strict=True) if root)
    verbs = [name for name, _ in at_root.most_common(1)]
    others = [name for name, _ in counts.most_common() if name in spellings and name not in verbs]
    nouns = sorted(others, key=lambda name: -len(spellings[name]))[:1]
    closed = [name for name in others if 10 * len(spellings[name]) < counts[name]]
    return {
        "verb": verbs,
        "noun": nouns,
        "preposition": [name for name in closed if name not in nouns][:1],
        "subordinator": [],
        "conjunction": [],
    }
