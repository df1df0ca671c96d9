"""A stretch's tokens, and two questions: where sentences end, and which tokens are contractions."""

from collections.abc import Callable, Collection

import numpy as np

from parsing.learning import spelling
from parsing.learning.words import Array
from parsing.segmentation.atoms import slices
from parsing.segmentation.decision import Places, Question, prior, templates
from parsing.segmentation.familiarity import SMALL_ONLY, Familiarity
from parsing.segmentation.rules import Role, Rules
from parsing.segmentation.stretch import SPACE

# The class of a verb with a tense, which a heading lacks.
FINITE = "finite"

ENDS = templates(
    "ruled",
    """
    gap, role, -1.role, gap -1.form, gap form, -1.form form, -1.form role, -1.role form
    gap case, gap case class, gap case -1.class, gap -1.class class, role case class
    gap -2.role, gap +1.role, gap -2.role +1.role, gap -2.form, gap +1.form
    -1.shape shape, -2.shape -1.shape shape, -1.shape shape +1.shape, role form +1.form
    role -1.class, role case -1.suffix2, role case suffix2, -2.class -1.class role
    role class +1.class, role case +1.role +1.case, role case -1.role -1.case
    gap since, role case since verb, role verb verb_ahead case, gap depth, gap quoted
    role case until, role case opening, gap opening, role +1.role +2.role, -1.form -2.shape since
    role case behind, role case ahead, gap behind ahead, role class ahead
    """,
)
CONTRACTIONS = templates(
    "form",
    """
    role, -1.form, -1.class, -1.suffix2, -1.suffix3, -1.suffix4, -1.suffix1 -1.class, -1.role
    -2.form, -2.class, -2.class -1.class, -2.form -1.class, -2.form -1.suffix2, -2.class -1.form
    -2.form -1.form, -3.class -2.class -1.class, +1.form, +1.class, -1.class +1.class, +2.form
    -1.class verb, -1.class verb_ahead, -1.form again
    """,
)


def among(*roles: Role) -> Array:
    """A table that says of each role whether it is one of these."""
    return np.isin(np.arange(len(Role)), roles)


_STOPS = among(Role.PERIOD, Role.STOP, Role.WIDE_STOP)
_HINTS = among(Role.OPENING_WORD, Role.COLON, Role.SEMICOLON)
_LEADING = among(Role.OPENER, Role.QUOTE, Role.DASH)
_TRAILING = _STOPS | among(Role.CLOSER, Role.COMMA, Role.COLON, Role.SEMICOLON)


class Tokens:
    """A row also stands for the gap before its token."""

    def __init__(
        self,
        text: str,
        starts: Array,
        ends: Array,
        role: Callable[[str], Role],
        familiarity: Familiarity,
    ) -> None:
        self.starts, self.ends = starts, ends
        self.forms = slices(text, starts, ends)
        self.rows = np.arange(len(starts))
        self.roles = np.frombuffer(bytes(map(role, self.forms)), np.uint8).copy()
        self.spaced = starts != np.append(-1, ends[:-1])
        letters = np.frombuffer(f"\n{text}".encode("utf-32-le"), np.uint32)
        self.broken = self.spaced & (letters[starts] != ord(SPACE))
        quoted = self._orient_quotes()
        self.may_end, self.ruled = self._rule()
        self.kinds = np.roll(self.roles, 1).astype(np.uint32) * len(Role) + self.roles

        self.columns = spelling.describe(self.forms)
        entries = familiarity.look_up(self.columns["form"], starts)
        finite = entries[:, 0] == spelling.digest(FINITE)
        brackets = (self.roles == Role.OPENER).astype(int) - (self.roles == Role.CLOSER)
        firsts = self.ruled | self.broken
        first, following = np.roll(self._last(firsts), 1), self._next(np.roll(firsts, -1)) + 1
        # Headings and list items end at marks that the rules take for no end.
        hints = self.ruled | _HINTS[self.roles]
        hints |= (self.roles == Role.CAPITAL) & (entries[:, 1] == SMALL_ONLY)
        columns = {
            "behind": self._measure(finite, np.roll(self._last(hints), 1), self.rows),
            "ahead": self._measure(finite, self.rows, np.roll(self._next(hints), -1)),
            "class": entries[:, 0],
            "case": entries[:, 1],
            "role": self.roles,
            "gap": self.kinds,
            "ruled": self.ruled,
            "quoted": quoted,
            "opening": self.roles[first],
            "since": np.digitize(self.rows - first, [2, 3, 4, 7, 12, 25]),
            "until": np.digitize(following - self.rows, [2, 3, 4, 7, 12, 25]),
            "verb": self._sum(finite, first, self.rows) > 0,
            "verb_ahead": self._sum(finite, self.rows, following) > 0,
            "depth": self._sum(brackets, first, self.rows).clip(-1, 1) + 1,
        }
        self.columns |= {name: values.astype(np.uint32) for name, values in columns.items()}

    def ends_question(self, kinds: Array) -> Question:
        """Whether a sentence ends where the rules say so, and at the gaps of these kinds."""
        is_open = self.may_end & ~self.broken & (self.ruled | np.isin(self.kinds, kinds))
        rows = np.flatnonzero(is_open)
        return Question(Places(self.columns, rows), ENDS, prior(self.ruled[rows]))

    def contractions_question(
        self, contractions: Collection[str], rules: Rules, firsts: Array
    ) -> Question:
        """Whether each token that may be a contraction is one. `firsts` open sentences."""
        forms, hashes = self.forms, self.columns["form"]
        alike = np.isin(hashes, spelling.describe(list(contractions))["form"])
        rows = [row for row in np.flatnonzero(alike).tolist() if fold(forms[row]) in contractions]
        opening = self._last(firsts)[rows]
        ruled = [
            rules.contracts(forms[max(first, row - 2) : row + 1])
            for first, row in zip(opening.tolist(), rows, strict=True)
        ]
        # How the previous one of the sentence was read, since conjuncts are read alike.
        again = np.zeros(len(forms), np.uint32)
        near = np.diff(opening) == 0
        again[rows[1:]] = near * (1 + np.array(ruled[:-1], int))
        places = Places(self.columns | {"again": again}, np.array(rows, int))
        return Question(places, CONTRACTIONS, prior(np.array(ruled, bool), 2))

    def _orient_quotes(self) -> Array:
        """Make each straight quote an opener or a closer. Returns which tokens are in quotes."""
        quotes = self.roles == Role.QUOTE
        odd = self._sum(quotes, self._last(self.broken), self.rows) % 2 == 1
        after = np.append(self.spaced[1:], True) | np.roll(_TRAILING[self.roles], -1)
        closes = np.where(self.spaced == after, odd, after)
        self.roles[quotes] = np.where(closes, Role.CLOSER, Role.OPENER)[quotes]
        quoted: Array = (self.roles == Role.OPENER)[np.roll(self._last(quotes), 1)]
        return quoted

    def _rule(self) -> tuple[Array, Array]:
        """Where a sentence can end at all, and where the rules end one."""
        roles = self.roles
        # The nearest tokens on each side that are no closing or opening mark.
        left = np.roll(self._last(roles != Role.CLOSER), 1)
        before, after = roles[left], roles[self._next(~_LEADING[roles])]
        forgotten_space = _STOPS[np.roll(roles, 1)] & (roles == Role.OPENING_WORD)
        may_end = self.spaced | (before == Role.WIDE_STOP) | forgotten_space
        stopped = _STOPS[before] & may_end & ~_TRAILING[roles]
        lower = after == Role.LOWER
        periods = stopped & (before == Role.PERIOD)
        if 2 * (periods & lower).sum() <= periods.sum() + 1:  # capitals are in use
            stopped &= ~lower
        # A treebank may part an initial from its period.
        initials = (roles == Role.CAPITAL) & (self.ends - self.starts == 1)
        abridged = (before == Role.ABBREVIATION) | ((before == Role.PERIOD) & initials[left - 1])
        stopped = np.where(abridged, (roles == Role.OPENING_WORD) & may_end, stopped)
        # "2." that numbers an item, and "(!)" or "[...]".
        opens = (stopped | self.broken)[left - 1] | (roles[(left - 2).clip(0)] == Role.COLON)
        stopped &= ~((roles[left - 1] == Role.NUMBER) & opens & (before == Role.PERIOD))
        stopped &= roles[left - 1] != Role.OPENER
        return may_end, stopped

    def _measure(self, finite: Array, starts: Array, ends: Array) -> Array:
        """About how long each span is, and whether it has a finite verb."""
        has_verb = self._sum(finite, starts, ends) > 0
        return np.asarray(np.digitize(ends - starts, [2, 3, 5, 9]) + 8 * has_verb)

    def _last(self, marked: Array) -> Array:
        """The nearest marked row at or before each row."""
        return np.maximum.accumulate(self.rows * marked)

    def _next(self, marked: Array) -> Array:
        return np.minimum.accumulate(np.where(marked, self.rows, self.rows[-1])[::-1])[::-1]

    @staticmethod
    def _sum(values: Array, starts: Array, ends: Array) -> Array:
        totals = np.append(0, np.cumsum(values))
        sums: Array = totals[ends] - totals[starts]
        return sums


def fold(token: str) -> str:
    return token.lower().replace("’", "'")
