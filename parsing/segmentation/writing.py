"""A segment as CoNLL-U, whose MISC keeps every blank of the text."""

from bisect import bisect_left, bisect_right

from parsing.segmentation.segmenter import Segment
from parsing.segmentation.stretch import Stretch
from treebank.conll import spacing
from treebank.conll.sentence import UNSET

_EMPTY = f"\t{UNSET}" * 7


class Writer:
    def __init__(self, stretch: Stretch) -> None:
        self.stretch = stretch
        self.text = stretch.text.replace("\n", " ").replace("\f", " ")
        self.odd = sorted([*stretch.spaces, *stretch.hidden])

    def block(self, segment: Segment, sent_id: str) -> tuple[str, int]:
        """The lines of a sentence, and its number of words."""
        start, text = segment.starts[0], self.text
        lines = [spacing.NEW_PARAGRAPH] if self.stretch.opens_paragraph(start) else []
        lines += f"# sent_id = {sent_id}", f"# text = {text[start : segment.end]}"
        number = 0
        for token, (form, misc) in enumerate(zip(segment.forms, self._miscs(segment), strict=True)):
            number += 1
            if token in segment.words:
                words = segment.words[token]
                lines.append(f"{number}-{number + len(words) - 1}\t{form}{_EMPTY}\t{misc}")
                lines += [f"{n}\t{word}{_EMPTY}\t{UNSET}" for n, word in enumerate(words, number)]
                number += len(words) - 1
            else:
                lines.append(f"{number}\t{form}{_EMPTY}\t{misc}")
        return "\n".join(lines) + "\n", number

    def lines_in(self, segment: Segment) -> int:
        """The line feeds in a sentence and in the space after it."""
        spaces, hidden = self.stretch.spaces, self.stretch.hidden
        return sum((spaces.get(at) or hidden[at]).count("\n") for at in self._odd_in(segment))

    def _odd_in(self, segment: Segment) -> list[int]:
        end = segment.end + (self.text[segment.end] == " ")
        return self.odd[bisect_left(self.odd, segment.starts[0]) : bisect_left(self.odd, end)]

    def _miscs(self, segment: Segment) -> list[str]:
        stretch, text, (forms, starts, _) = self.stretch, self.text, segment
        miscs = [
            UNSET if text[start + len(form)] == " " else spacing.NO_SPACE
            for form, start in zip(forms, starts, strict=True)
        ]

        def add(token: int, key: str, written: str) -> None:
            mark = key + spacing.escape(written)
            miscs[token] = mark if miscs[token] == UNSET else f"{miscs[token]}|{mark}"

        odd = self._odd_in(segment)
        for token in {bisect_right(starts, at) - 1 for at in odd}:
            start, end = starts[token], starts[token] + len(forms[token])
            if end in stretch.spaces:
                add(token, spacing.AFTER, stretch.spaces[end])
            if any(start <= at < end for at in odd):
                add(token, spacing.INSIDE, stretch.original(start, end))
        if stretch.before and not starts[0]:
            add(0, spacing.BEFORE, stretch.before)
        return miscs
