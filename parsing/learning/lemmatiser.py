"""Lemmas from a dictionary of the training words, and for other words from their endings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from os.path import commonprefix
from typing import Self

from parsing.learning.tagset import Tagset
from parsing.learning.words import Array
from treebank.conll.sentence import UNSET

LONGEST_ENDING = 6

# Whether to lower the form, how many letters to cut from its end, and what to add.
Rule = tuple[bool, int, str]


@dataclass
class Lemmatiser:
    # Keys are "TAG FORM", where TAG is the number of an analysis or, after a "c", of a class.
    lemmas: dict[str, str]
    # Keys are "TAG ENDING", with a "^" after the tag for a capitalised form. Likeliest rule first.
    endings: dict[str, list[int]]
    rules: list[Rule]
    classes: list[int]  # of each analysis

    @classmethod
    def train(cls, tagset: Tagset, words: Iterable[tuple[str, int, str]]) -> Self:
        """Learn from each word's form, analysis and lemma. A `_` is a gap, unless all are."""
        lemmas: dict[str, str] = {}
        by_class: Counter[tuple[str, str]] = Counter()
        endings: dict[str, dict[int, int]] = defaultdict(dict)
        rules: dict[Rule, int] = {}
        counts = Counter(words)
        counts = Counter({word: n for word, n in counts.items() if word[2] != UNSET}) or counts
        classes = tagset.class_of.tolist()
        for (form, analysis, lemma), count in counts.most_common():
            lemmas.setdefault(f"{analysis} {form}", lemma)
            by_class[f"c{classes[analysis]} {form}", lemma] += count
            rule = _find_rule(form, lemma)
            number = rules.setdefault(rule, len(rules))
            for key in _ending_keys(form, analysis, classes[analysis], shortest=rule[1]):
                seen = endings[key]
                seen[number] = seen.get(number, 0) + 1
        for (key, lemma), _ in by_class.most_common():
            lemmas.setdefault(key, lemma)
        ranked = {
            key: sorted(seen, key=seen.__getitem__, reverse=True)[:4]
            for key, seen in endings.items()
        }
        return cls(
            _without_repeats(lemmas, classes), _without_implied(ranked), list(rules), classes
        )

    @cached_property
    def _known(self) -> set[tuple[str, str]]:
        return {(key.partition(" ")[0], lemma) for key, lemma in self.lemmas.items()}

    @cached_property
    def _remembered(self) -> Callable[[str, int], str]:
        return lru_cache(maxsize=200_000)(self._lemma)

    def lemmatise(self, forms: Iterable[str], analyses: Array) -> list[str]:
        return list(map(self._remembered, forms, analyses.tolist()))

    def _lemma(self, form: str, analysis: int) -> str:
        if not form:
            return form
        word_class = self.classes[analysis]
        for spelling in (form, form.lower()):
            for tag in (analysis, f"c{word_class}"):
                if lemma := self.lemmas.get(f"{tag} {spelling}"):
                    return lemma
        guesses = []
        for key in _ending_keys(form, analysis, word_class):
            for number in self.endings.get(key, ()):
                lower, cut, added = self.rules[number]
                if added == UNSET:
                    return UNSET
                stem = form.lower() if lower else form
                guess = stem[: len(stem) - cut] + added
                if (f"c{word_class}", guess) in self._known:
                    return guess
                guesses.append(guess)
            if len(guesses) > 3:
                break
        return next((guess.strip() for guess in guesses if guess.strip()), form)


def _find_rule(form: str, lemma: str) -> Rule:
    if lemma == UNSET:
        return False, 0, UNSET
    lower = lemma == lemma.lower()
    stem = form.lower() if lower else form
    shared = len(commonprefix([stem, lemma]))  # noqa: RUF071 (these are words, not paths)
    return lower, len(stem) - shared, lemma[shared:]


def _ending_keys(form: str, analysis: int, word_class: int, shortest: int = 0) -> list[str]:
    """From the most telling to the least."""
    lower = form.lower()
    capital = "" if lower == form else "^"
    return [
        f"{tag}{capital} {lower[len(lower) - length :]}"
        for length in range(min(len(lower), LONGEST_ENDING), shortest - 1, -1)
        for tag in (analysis, f"c{word_class}")
    ]


def _without_repeats(lemmas: dict[str, str], classes: list[int]) -> dict[str, str]:
    """Drop an analysis's entry where its class's gives the same lemma."""

    def is_needed(key: str, lemma: str) -> bool:
        tag, _, form = key.partition(" ")
        return tag[0] == "c" or lemmas[f"c{classes[int(tag)]} {form}"] != lemma

    return {key: lemma for key, lemma in lemmas.items() if is_needed(key, lemma)}


def _without_implied(endings: dict[str, list[int]]) -> dict[str, list[int]]:
    """Drop an ending whose best rule is also the best for the ending one letter shorter."""

    def is_needed(key: str, rules: list[int]) -> bool:
        tag, _, ending = key.partition(" ")
        return not ending or endings.get(f"{tag} {ending[1:]}", [-1])[0] != rules[0]

    return {key: rules for key, rules in endings.items() if is_needed(key, rules)}
