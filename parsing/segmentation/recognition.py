"""Finds again, in a new state of a text, the sentences that it was once cut into.

People work on those sentences, so they are kept whatever the segmenter would now make of them.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from parsing.segmentation.segmenter import Segment
from parsing.segmentation.stretch import Stretch, visible
from treebank.conll.sentence import FORM, Sentence
from treebank.conll.spacing import rebuild, tokens_of

# How many characters of the neighbouring sentence confirm a boundary.
CONTEXT = 6
_KEY = 24
_START = re.compile(r"(?<!\w)\S|[^\w\s]")


class Earlier:
    """The sentences of an earlier state, as CoNLL-U blocks in order."""

    def __init__(self, blocks: Sequence[str]) -> None:
        self.blocks = blocks
        self.texts = [visible(Sentence.from_block(block).spell()) for block in blocks]
        self.numbers: defaultdict[str, list[int]] = defaultdict(list)
        lengths = defaultdict(set)
        for number, text in enumerate(self.texts):
            if text:
                self.numbers[text].append(number)
                lengths[text[:_KEY]].add(len(text))
        # The lengths of the texts that start in each way, and those of these starts.
        self.lengths = {start: sorted(own, reverse=True) for start, own in lengths.items()}
        self.keys = defaultdict(list)
        for first, size in sorted({(start[:2], len(start)) for start in lengths}, reverse=True):
            self.keys[first].append(size)

    def keep(
        self,
        stretch: Stretch,
        fresh: Sequence[Segment],
        segment: Callable[[str], list[Segment]],
        previous: int,
    ) -> Iterator[tuple[Segment, int]]:
        """The earlier sentences, and between them what `segment` makes of the rest.

        Each comes with the number of the last earlier sentence so far, `previous` at first.
        """
        text = stretch.text.replace("\n", " ").replace("\f", " ")
        bounds = {each.starts[0] for each in fresh} | {len(text)}
        starts = sorted(bounds.union(found.start() for found in _START.finditer(text)))
        done = at = 0
        while at < len(text):
            found = self._find(stretch, text, at, previous, bounds, at == done)
            if found is None:
                at = starts[bisect_left(starts, at + 1)]
                continue
            for each in _segment_part(stretch.text, done, at, segment):
                yield each, previous
            previous, kept = found
            yield kept, previous
            done = at = kept.end + text.startswith(" ", kept.end)
        for each in _segment_part(stretch.text, done, len(text), segment):
            yield each, previous

    def _find(
        self, stretch: Stretch, text: str, at: int, previous: int, bounds: set[int], opens: bool
    ) -> tuple[int, Segment] | None:
        """The same words inside a longer sentence are no match: both ends must be boundaries."""
        for number in self._candidates(text, at, previous):
            end = at + len(self.texts[number])
            following = end + text.startswith(" ", end)
            before = "".join(self.texts[max(number - 1, 0) : number])[-CONTEXT:]
            after = "".join(self.texts[number + 1 : number + 2])[:CONTEXT]
            led = before and text.endswith(before, 0, at - (text[at - 1] == " "))
            followed = (after and text.startswith(after, following)) or any(
                len(self.texts[other]) > _KEY for other in self._candidates(text, following, -2)
            )
            if not ((opens or led or at in bounds) and (followed or following in bounds)):
                continue
            sentence = Sentence.from_block(self.blocks[number])
            # A line break put into a sentence asks for it to be cut there.
            if stretch.text[at:end] != text[at:end] and (
                stretch.original(at, end) not in rebuild([sentence])
            ):
                continue
            if kept := _place(sentence, text, at):
                return number, kept
        return None

    def _candidates(self, text: str, at: int, previous: int) -> Iterator[int]:
        """The sentences whose text is found at `at`: the one expected next, then the longest."""
        expected = previous + 1
        if 0 <= expected < len(self.texts) and text.startswith(self.texts[expected] or "\n", at):
            yield expected
        for size in (*self.keys.get(text[at : at + 2], ()), 1):
            for length in self.lengths.get(text[at : at + size], ()):
                if numbers := self.numbers.get(text[at : at + length]):
                    yield numbers[bisect_left(numbers, expected) % len(numbers)]


def _place(sentence: Sentence, text: str, at: int) -> Segment | None:
    segment = Segment([], [], {})
    for number, (token, words) in enumerate(tokens_of(sentence)):
        form = visible(token[FORM])
        at += text.startswith(" ", at)
        if not form or not text.startswith(form, at):
            return None
        segment.forms.append(form)
        segment.starts.append(at)
        if len(words) > 1:
            segment.words[number] = [word[FORM] for word in words]
        at += len(form)
    return segment


def _segment_part(
    text: str, start: int, end: int, segment: Callable[[str], list[Segment]]
) -> Iterator[Segment]:
    for each in segment(text[start:end]) if start < end else ():
        yield each._replace(starts=[at + start for at in each.starts])
