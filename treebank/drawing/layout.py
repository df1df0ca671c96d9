"""Where words, arcs and labels go, in pixels along the reading direction.

An arc's label sits in the first gap on the way from its dependent, so it is found without following
a long arc. Arcs over the same gap have different levels, and uprights stand only on words. No label
can therefore meet another label or another arc, whether or not the arcs cross.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

PORT = 5  # between two uprights on one word
CLEARANCE = 9  # between a label and the nearest upright
WORD_GAP = 12


@dataclass(frozen=True, slots=True)
class Arc:
    level: int  # 1 is the nearest to the words
    start: float  # on the head
    end: float  # on the dependent
    label: float  # the label's centre


@dataclass(frozen=True, slots=True)
class Layout:
    width: float
    centres: dict[int, float]  # by word, from 1
    arcs: dict[int, Arc]  # by dependent


def stack(heads: Mapping[int, int]) -> dict[int, int]:
    """Each dependent's level: short arcs lie lowest, and no two share a level over a gap.

    >>> stack({1: 3, 2: 3, 4: 3})
    {2: 1, 4: 1, 1: 2}
    """
    skyline = [0] * max([0, *heads, *heads.values()])
    levels = {}
    for word, head in sorted(heads.items(), key=lambda arc: abs(arc[0] - arc[1])):
        first, last = sorted((word, head))
        levels[word] = max(skyline[first:last]) + 1
        skyline[first:last] = [levels[word]] * (last - first)
    return levels


def lay_out(
    widths: Sequence[float], heads: Mapping[int, int], label_widths: Mapping[int, float]
) -> Layout:
    """Place words of these widths, and an arc to each word of `heads` from another word."""
    levels = stack(heads)
    # On each side of a head the highest arc stands innermost, so that nested arcs do not cross.
    reach: defaultdict[tuple[int, int], float] = defaultdict(float)  # by (word, side)
    ports = {}
    for word in sorted(heads, key=levels.__getitem__, reverse=True):
        side = 1 if word > heads[word] else -1
        reach[heads[word], side] += PORT
        ports[word] = side * (reach[heads[word], side] + 1)

    # Gap w lies between words w and w + 1.
    gaps = {word: word if head > word else word - 1 for word, head in heads.items()}
    needs: defaultdict[int, float] = defaultdict(float)
    for word, gap in gaps.items():
        needs[gap] = max(needs[gap], label_widths[word] + 2 * CLEARANCE)

    centres = {1: (widths[0] + WORD_GAP) / 2}
    for gap in range(1, len(widths)):
        for_words = (widths[gap - 1] + widths[gap]) / 2 + WORD_GAP
        for_labels = reach[gap, 1] + needs[gap] + reach[gap + 1, -1]
        centres[gap + 1] = centres[gap] + max(for_words, for_labels)

    arcs = {
        word: Arc(
            level=levels[word],
            start=centres[heads[word]] + ports[word],
            end=centres[word],
            label=(centres[gap] + reach[gap, 1] + centres[gap + 1] - reach[gap + 1, -1]) / 2,
        )
        for word, gap in gaps.items()
    }
    return Layout(centres[len(widths)] + (widths[-1] + WORD_GAP) / 2, centres, arcs)
