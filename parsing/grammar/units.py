"""Multi-word units: runs of tokens that a grammar lists as one word (the paper's section 3.2)."""

from collections.abc import Sequence
from itertools import accumulate, chain

from parsing.grammar.types import Grammar, normalise


def _key(text: str) -> str:
    """Without spaces, so that `d'abord` is found however it was cut."""
    return normalise(text).replace(" ", "").lower()


class Units:
    def __init__(self, grammar: Grammar) -> None:
        listed = chain(grammar.words, *grammar.members.values())
        units = {_key(word): word for word in listed if " " in word or "'" in word[:-1]}
        for unit in grammar.blacklist:
            units.pop(_key(unit), None)
        # Where the tokens of each unit may end: at its spaces, which they must, and around marks.
        self._cuts = {key: _cuts(unit) for key, unit in units.items()}
        self._prefixes = {key[:end] for key in units for end in range(1, len(key))}

    def spans(self, tokens: Sequence[str]) -> list[tuple[int, int]]:
        """The half-open runs of two or more tokens that make one word, by longest match."""
        keys = list(map(_key, tokens)) if self._cuts else []
        found, start = [], 0
        while start < len(keys):
            text, cuts, longest = keys[start], set(), start + 1
            for end in range(start + 1, len(keys)):
                if text not in self._prefixes:
                    break
                cuts.add(len(text))
                text += keys[end]
                if text in self._cuts and self._cuts[text][0] <= cuts <= self._cuts[text][1]:
                    longest = end + 1
            if longest > start + 1:
                found.append((start, longest))
            start = longest
        return found

    def join(self, tokens: Sequence[str]) -> list[str]:
        """The tokens, with each unit as one word, spaced as the grammar lists it."""
        words = list(tokens)
        for start, end in reversed(self.spans(tokens)):
            keys = list(map(_key, tokens[start:end]))
            spaces, _ = self._cuts["".join(keys)]
            ends = zip(tokens[start:end], accumulate(map(len, keys)), strict=True)
            words[start:end] = ["".join(token + " " * (place in spaces) for token, place in ends)]
        return words


def _cuts(unit: str) -> tuple[set[int], set[int]]:
    needed, allowed, place = set(), set(), 0
    for letter in unit.lower():
        if letter == " ":
            needed.add(place)
            continue
        if not letter.isalnum():
            allowed |= {place, place + 1}
        place += 1
    return needed, needed | allowed
