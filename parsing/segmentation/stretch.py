"""Text as the segmenter sees it, with enough beside it to give back what was written."""

import re
from dataclasses import dataclass, field
from typing import Self

# What separates two runs of visible characters. A sentence never goes past the last two.
SPACE, LINE, PARAGRAPH = " ", "\n", "\f"

# Controls count as white space.
BLANK = r"\s\x00-\x1f\x7f-\x9f"
# Soft hyphen, zero-width space, direction marks, word joiner and byte order mark.
INVISIBLE = "\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_BLANKS = re.compile(f"[{BLANK}]+")


@dataclass
class Stretch:
    """Visible characters, in runs that are each followed by one separator.

    Only the end of a stretch that was cut out of a very long run has none.
    """

    text: str
    # What was written for the separator at an offset, unless it was one space.
    spaces: dict[int, str] = field(default_factory=dict)
    # What was written after the visible character at an offset, and is left out of `text`.
    hidden: dict[int, str] = field(default_factory=dict)
    # What was written before the first character of the file.
    before: str = ""
    starts_paragraph: bool = True
    sentence_a_line: bool = False

    def original(self, start: int, end: int) -> str:
        """What was written for `text[start:end]`."""
        return "".join(
            self.spaces.get(at, self.text[at]) + self.hidden.get(at, "") for at in range(start, end)
        )

    def opens_paragraph(self, at: int) -> bool:
        return self.text[at - 1] == PARAGRAPH if at else self.starts_paragraph

    def continued(self, start: int, following: Self) -> Self:
        """This stretch from `start` on, then `following`."""
        shift = len(self.text) - start

        def merge(first: dict[int, str], second: dict[int, str]) -> dict[int, str]:
            kept = {at - start: written for at, written in first.items() if at >= start}
            return kept | {at + shift: written for at, written in second.items()}

        return type(self)(
            self.text[start:] + following.text,
            merge(self.spaces, following.spaces),
            merge(self.hidden, following.hidden),
            "" if start else self.before,
            self.opens_paragraph(start),
            following.sentence_a_line,
        )


def visible(written: str) -> str:
    """A form or a sentence as it would stand in a stretch."""
    if written.isalnum():
        return written
    return _BLANKS.sub(SPACE, _INVISIBLE.sub("", written)).strip()
