"""What can be said of a language's tokens and sentences before any tree has been seen."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

WIDE_STOPS = "。！？"
STOPS = ".!?…؟۔।॥።" + WIDE_STOPS
OPENERS = "([{«‹“‘„¿¡「『（"
CLOSERS = ")]}»›”」』）"
DASHES = "-–—•*"


class Gap(IntEnum):
    """What lies between two characters."""

    FIXED = 0  # nothing, and surely so
    NOTHING = 1
    WORDS = 2  # two words of one token
    TOKENS = 3


class Role(IntEnum):
    """What a token says about the end of a sentence."""

    LOWER = 0
    CAPITAL = 1
    OPENING_WORD = 2  # a function word with a capital
    CASELESS = 3
    NUMBER = 4
    ABBREVIATION = 5
    TITLE = 6  # an abbreviation that never ends a sentence
    PERIOD = 7
    STOP = 8
    WIDE_STOP = 9
    OPENER = 10
    CLOSER = 11
    QUOTE = 12
    DASH = 13
    COMMA = 14
    COLON = 15
    SEMICOLON = 16
    SYMBOL = 17


_PUNCTUATION = {
    **dict.fromkeys(OPENERS, Role.OPENER),
    **dict.fromkeys(CLOSERS, Role.CLOSER),
    **dict.fromkeys(DASHES, Role.DASH),
    **dict.fromkeys("\"'’", Role.QUOTE),
    **dict.fromkeys(",،，、", Role.COMMA),
    **dict.fromkeys(";؛；", Role.SEMICOLON),
    **dict.fromkeys(":：", Role.COLON),
    **dict.fromkeys(STOPS, Role.STOP),
    **dict.fromkeys(WIDE_STOPS, Role.WIDE_STOP),
    ".": Role.PERIOD,
}
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI CH", "LAO L", "KHMER L", "MYANMAR L")


class _Plain(dict[int, int]):
    """A table for `str.translate` that spares the patterns the variety of Unicode.

    To `re`, a combining mark is no part of a word. It becomes the modifier letter ʰ, a zero-width
    joiner ʲ, and a letter of a script without spaces □, which stands alone.
    """

    def __missing__(self, code: int) -> int:
        letter = chr(code)
        if unicodedata.category(letter)[0] == "M" or 0x1F3FB <= code <= 0x1F3FF:
            letter = "ʰ"
        elif letter.isalpha() and unicodedata.name(letter, "").startswith(_UNSPACED):
            letter = "□"
        return self.setdefault(code, ord(letter))


PLAIN = _Plain(str.maketrans("’ʼ´‐‑\u200c\u200d", "'''--ʰʲ"))
CHARACTER = ".(?:ʰ|ʲ.?)*"

_ADDRESS = r"""
    (?:(?:https?|ftp)://|www\.) (?:[^<>"«»“”()\[\]，。]|\(\w*\))* (?:[\w/=\#&%~+-]|\(\w*\))
  | \w[\w.+-]{0,63} @ \w[\w-]* (?:\.\w[\w-]*)*
"""


@dataclass(frozen=True)
class Rules:
    # Frequent function words: they tell the language, and with a capital they open a sentence.
    common: str = ""
    # Without their period. One that starts with a small letter may be written with a capital.
    titles: str = "Dr Mr Mrs Ms Prof St cf e.g i.e vs"
    abbreviations: str = "etc al ca vol pp fig"
    # Patterns: tokens that come before all others, and what ends a word though no space does.
    special: str = "(?!)"
    enclitic: str = "(?!)"
    # Patterns: what links the parts of a word, and what ends the first of a token's two words.
    link: str = "[-'·]"
    words: str = "(?!)"
    contractions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Pattern: a contraction that is rather one word. It sees the two tokens before, with spaces.
    uncontracted: str = "(?!)"
    # Pattern on the whole text: a space or a mark that continues a token.
    joins: str = ""

    def gaps(self, plain: str) -> dict[int, Gap]:
        """For a run without spaces, the offsets at which there is not just `Gap.NOTHING`."""
        found = {}
        for token in self._token.finditer(plain):
            start = token.start()
            if token["address"] or token["title"]:
                found.update(dict.fromkeys(range(start, token.end()), Gap.FIXED))
            elif first := self._words.search(token[0]):
                found[start + first.end()] = Gap.WORDS
            found[start] = Gap.TOKENS
        return found

    def is_simple(self, letters: str) -> bool:
        """A short cut for `gaps`: whether these letters are one word."""
        return not self._words.search(letters)

    def role(self, token: str) -> Role:
        if role := _PUNCTUATION.get(token):
            return role
        if not token.strip(STOPS):
            return Role.STOP
        if token[-1] == "." and token[0].isalpha():
            is_title = self._title.fullmatch(token)
            return Role.TITLE if is_title else Role.ABBREVIATION
        first = token[0]
        if first.isupper():
            is_common = token.lower().translate(PLAIN) in self.common_words
            return Role.OPENING_WORD if is_common else Role.CAPITAL
        if first.isalpha():
            return Role.LOWER if first.islower() else Role.CASELESS
        return Role.NUMBER if first.isdigit() else Role.SYMBOL

    def joined(self, text: str) -> list[int]:
        found = re.finditer(self.joins, text, re.VERBOSE) if self.joins else ()
        return [each.start() for each in found]

    def contracts(self, tokens: Sequence[str]) -> bool:
        """Whether the last of up to three tokens, one of `contractions`, is several words."""
        padded = " ".join(["", "", *tokens][-3:])
        return not self._uncontracted.search(padded.translate(PLAIN))

    @cached_property
    def common_words(self) -> frozenset[str]:
        return frozenset(self.common.split())

    @cached_property
    def _token(self) -> re.Pattern[str]:
        abbreviation = _abbreviation(self.abbreviations.split())
        return re.compile(
            rf"""
              (?P<address>{_ADDRESS})
            | (?i:{self.special})
            | (?<=\w) (?i:{self.enclitic})
            | (?P<title> (?:[^\W\d_]\.){{2,}} | [A-ZÀ-Ý]\.(?:-[A-ZÀ-Ý]\.)+ | {self._title.pattern} )
              (?!\.\.)
            | (?: {abbreviation} | [A-ZÀ-Ý]\. ) (?!\.\.)
            | (?: (?<!\w)[\#@] | ^[-−](?=\d) )? \w+
              (?: (?!(?i:{self.enclitic})) (?i:{self.link}) \w+
                | (?<=\d) [.,:/] \d\w*
                | \.(?:com|org|net|edu|gov|eu|fr|pdf|docx?|html?|txt)\b
              )*
            | \.{{2,}} | [!?]{{2,}} | -{{2,}} | ={{2,}} | [*+]{{2,}} | `` | '' | ^[:;]-?[()DP]$
            | {CHARACTER}
            """,
            re.VERBOSE,
        )

    @cached_property
    def _title(self) -> re.Pattern[str]:
        return re.compile(_abbreviation(self.titles.split()))

    @cached_property
    def _words(self) -> re.Pattern[str]:
        return re.compile(self.words, re.IGNORECASE | re.VERBOSE)

    @cached_property
    def _uncontracted(self) -> re.Pattern[str]:
        return re.compile(self.uncontracted, re.IGNORECASE | re.VERBOSE)


def _abbreviation(names: Iterable[str]) -> str:
    spellings = {each for name in names for each in (name, name[0].upper() + name[1:])}
    longest_first = sorted(spellings, key=lambda each: (-len(each), each))
    return rf"(?:{'|'.join(map(re.escape, longest_first))})\."
