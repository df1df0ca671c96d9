"""Segments a text of any length in constant memory."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count
from typing import TYPE_CHECKING, NamedTuple

from parsing.segmentation.layout import stretches
from parsing.segmentation.recognition import Earlier
from parsing.segmentation.segmenter import MOST_CHARACTERS, Segmenter
from parsing.segmentation.writing import Writer

if TYPE_CHECKING:
    from parsing.grammar.units import Units

# A sentence that starts this near the end of a window may go on in the next.
MARGIN = MOST_CHARACTERS + 500


class Segmented(NamedTuple):
    line: int
    conllu: str
    words: int


def segment(
    segmenter: Segmenter,
    chunks: Iterable[str],
    *,
    name: str,
    units: "Units | None" = None,
    earlier: Sequence[str] = (),
) -> Iterator[Segmented]:
    """The sentences of the file `name`, which comes in chunks with line feeds for line ends.

    `earlier` has the CoNLL-U blocks of an earlier state of the text, whose cuts are kept.
    """
    stem = re.sub(r"[^\w.-]+", "_", name.rpartition(".")[0] or name)
    known, previous = Earlier(earlier) if earlier else None, -1
    windows = stretches(chunks, name)
    if (stretch := next(windows, None)) is None:
        return
    line, numbers = 1 + stretch.before.count("\n"), count(1)
    for following in chain(windows, [None]):
        cut = partial(segmenter.segment, units=units, sentence_a_line=stretch.sentence_a_line)
        fresh = cut(stretch.text)
        found = known.keep(stretch, fresh, cut, previous) if known else ((s, -1) for s in fresh)
        writer, start = Writer(stretch), len(stretch.text)
        for each, last in found:
            if following and each.starts[0] > len(stretch.text) - MARGIN:
                start = each.starts[0]
                break
            previous = last
            yield Segmented(line, *writer.block(each, f"{stem}-{next(numbers)}"))
            line += writer.lines_in(each)
        if following:
            stretch = stretch.continued(start, following)
