"""Where the words, tokens and sentences of a text are: by rules, corrected by gold trees."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from parsing.learning.words import Array
from parsing.segmentation.atoms import LONGEST_TOKEN, Atoms, Splitter
from parsing.segmentation.decision import Decision, Places, Question, prior
from parsing.segmentation.familiarity import Familiarity
from parsing.segmentation.languages import LANGUAGES, known_language
from parsing.segmentation.rules import Gap, Role, Rules
from parsing.segmentation.tokens import Tokens, fold
from treebank.conll.sentence import Sentence

if TYPE_CHECKING:
    from parsing.grammar.units import Units

MOST_TOKENS = 200
MOST_CHARACTERS = 4_000
# Shares of lines that seem to hold several sentences. Above the first, lines are paragraphs.
# Below the second, whoever made the lines knew better.
PARAGRAPH_LINES, DOUBTFUL_LINES = 0.25, 0.05
SURE = 2

# Where to cut a sentence that is too long: after the role that comes last here.
_PAUSES = Role.COMMA, Role.COLON, Role.SEMICOLON, Role.STOP, Role.PERIOD
_PAUSE = np.array([_PAUSES.index(role) + 1 if role in _PAUSES else 0 for role in Role])


class Segment(NamedTuple):
    """A sentence: its tokens and their offsets, and by number those that are several words."""

    forms: list[str]
    starts: list[int]
    words: dict[int, Sequence[str]]

    @property
    def end(self) -> int:
        return self.starts[-1] + len(self.forms[-1])


def _no_kinds() -> Array:
    return np.zeros(0, np.uint32)


@dataclass
class Segmenter:
    language: str
    contractions: dict[str, list[str]]
    # Clitics that are written as part of a word.
    prefixes: list[str] = field(default_factory=list)
    suffixes: list[str] = field(default_factory=list)
    familiarity: Familiarity = field(default_factory=Familiarity)
    # The kinds of space that may lie inside a token, and of gap that may end a sentence.
    inner_spaces: Array = field(default_factory=_no_kinds)
    possible_ends: Array = field(default_factory=_no_kinds)
    ends_word: Decision = field(default_factory=Decision)
    ends_token: Decision = field(default_factory=Decision)
    ends_sentence: Decision = field(default_factory=Decision)
    is_contraction: Decision = field(default_factory=Decision)
    # The log odds that it takes to end a sentence where no punctuation suggests it.
    caution: float = 0

    @classmethod
    def for_language(cls, code: str) -> Self:
        """The rules alone. A language that has none of its own gets the generic ones."""
        language = known_language(code)
        contractions = LANGUAGES[language].contractions
        return cls(language, {token: list(words) for token, words in contractions.items()})

    @staticmethod
    def train(sentences: Sequence[Sentence], language: str = "") -> "Segmenter":
        """Learn from gold trees in the order of their text. They tell a missing `language`."""
        from parsing.segmentation.training import train

        return train(sentences, language)

    @property
    def rules(self) -> Rules:
        return LANGUAGES[self.language]

    @cached_property
    def splitter(self) -> Splitter:
        return Splitter(self.rules, self.prefixes, self.suffixes)

    @cached_property
    def role(self) -> Callable[[str], Role]:
        return lru_cache(1 << 16)(self.rules.role)

    def segment(
        self, text: str, units: "Units | None" = None, sentence_a_line: bool = False
    ) -> list[Segment]:
        """The sentences of a stretch's text, which is not empty."""
        starts, ends, inner = self._find_tokens(text)
        tokens = Tokens(text, starts, ends, self.role, self.familiarity)
        firsts = self._find_sentences(tokens, sentence_a_line)
        words = self._find_words(tokens, firsts, inner)
        forms, offsets = tokens.forms, starts.tolist()
        bounds = np.flatnonzero(firsts).tolist()
        segments = [
            Segment(forms[first:end], offsets[first:end], {})
            for first, end in pairwise([*bounds, len(forms)])
        ]
        for row, number in zip(words, (np.cumsum(firsts) - 1)[list(words)].tolist(), strict=True):
            segments[number].words[row - bounds[number]] = words[row]
        return [_unite(text, each, units) for each in segments] if units else segments

    def _find_tokens(self, text: str) -> tuple[Array, Array, Array]:
        """Offsets: where tokens start, where they end, and where a word starts inside one."""
        atoms = Atoms(text, self.splitter)
        question = atoms.question(self.inner_spaces, self.familiarity)
        words = np.ones(len(atoms.forms), bool)
        words[question.places.rows] = self.ends_word.odds(question) > 0
        question = token_question(atoms, question, words)
        tokens = words.copy()
        tokens[question.places.rows] = self.ends_token.odds(question) > 0
        rows = np.flatnonzero(tokens)
        sizes = np.diff(atoms.starts[rows], append=len(text))
        for number in np.flatnonzero(sizes > LONGEST_TOKEN + 1).tolist():
            tokens[rows[number] : rows[number + 1] if number + 1 < len(rows) else None] = True
        return atoms.starts[tokens], atoms.ends[np.roll(tokens, -1)], atoms.starts[words & ~tokens]

    def _find_sentences(self, tokens: Tokens, sentence_a_line: bool) -> Array:
        question = tokens.ends_question(self.possible_ends)
        rows, odds = question.places.rows, self.ends_sentence.odds(question)
        unmarked = (_PAUSE[tokens.roles[rows - 1]] <= _PAUSE[Role.COMMA]) & ~tokens.ruled[rows]
        cuts = rows[odds > self.caution * unmarked]
        if sentence_a_line:
            cuts = _despite_lines(tokens, cuts, rows[tokens.ruled[rows] & (odds > SURE)])
        firsts: Array = tokens.broken.copy()
        firsts[cuts] = True
        firsts[list(_forced_cuts(tokens, firsts))] = True
        return firsts

    def _find_words(self, tokens: Tokens, firsts: Array, inner: Array) -> dict[int, Sequence[str]]:
        words: dict[int, Sequence[str]] = {}
        rows = np.searchsorted(tokens.starts, inner) - 1
        for row, left in zip(rows.tolist(), (tokens.ends[rows] - inner).tolist(), strict=True):
            if " " not in tokens.forms[row]:
                *done, rest = words.get(row, [tokens.forms[row]])
                words[row] = [*done, rest[:-left], rest[-left:]]
        question = tokens.contractions_question(self.contractions, self.rules, firsts)
        for row in question.places.rows[self.is_contraction.odds(question) > 0].tolist():
            token = tokens.forms[row]
            words[row] = _cased(self.contractions[fold(token)], token)
        return words


def token_question(atoms: Atoms, gaps: Question, words: Array) -> Question:
    """Whether the token ends too, where a word ends and no space follows."""
    rows = np.flatnonzero(words & ~atoms.spaced)
    ruled = atoms.ruled[rows]
    odds = np.where(ruled > Gap.NOTHING, prior(ruled == Gap.TOKENS), 0.5)
    return Question(Places(gaps.places.columns, rows), gaps.templates, odds)


def _despite_lines(tokens: Tokens, cuts: Array, sure: Array) -> Array:
    """The cuts to make in lines that look like sentences. The fewer need one, the fewer get one."""
    lines = np.cumsum(tokens.broken)
    if len(np.unique(lines[cuts])) > max(PARAGRAPH_LINES * lines[-1], 2):
        return cuts
    counts = np.bincount(lines[sure])
    if np.count_nonzero(counts) > DOUBTFUL_LINES * lines[-1]:
        return sure
    several: Array = sure[counts[lines[sure]] > 1]
    return several


def _forced_cuts(tokens: Tokens, firsts: Array) -> Iterator[int]:
    """Cuts that keep sentences within the limits, at the strongest pause of their second half."""
    bounds = np.append(np.flatnonzero(firsts), len(firsts))
    characters = tokens.ends[bounds[1:] - 1] - tokens.starts[bounds[:-1]]
    for number in np.flatnonzero((np.diff(bounds) > MOST_TOKENS) | (characters > MOST_CHARACTERS)):
        first, end = bounds[number : number + 2].tolist()
        while True:
            reach = np.searchsorted(tokens.ends, tokens.starts[first] + MOST_CHARACTERS, "right")
            last = min(first + MOST_TOKENS, int(reach))
            if last >= end:
                break
            rows = np.arange(last, (first + last) // 2, -1)
            first = int(rows[(_PAUSE[tokens.roles[rows - 1]] + 9 * tokens.may_end[rows]).argmax()])
            yield first


def _cased(words: Sequence[str], token: str) -> Sequence[str]:
    if token.isupper():
        return [word.upper() for word in words]
    return [words[0].capitalize(), *words[1:]] if token[0].isupper() else words


def _unite(text: str, segment: Segment, units: "Units") -> Segment:
    """Make one word of each multi-word unit."""
    if not (spans := units.spans(segment.forms)):
        return segment
    last = {first: end - 1 for first, end in spans}
    united, number = Segment([], [], {}), 0
    while number < len(segment.forms):
        start = segment.starts[number]
        if number in last:
            number = last[number]
        elif number in segment.words:
            united.words[len(united.forms)] = segment.words[number]
        united.forms.append(text[start : segment.starts[number] + len(segment.forms[number])])
        united.starts.append(start)
        number += 1
    return united
