"""Where sentences go in a document, moving as few as possible of those that are there."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import pairwise

GAP = 1 << 20


def longest_rising(values: Sequence[int]) -> list[int]:
    """The indices of a longest increasing subsequence.

    >>> longest_rising([0, 5, 1, 2])
    [0, 2, 3]
    """
    ends: list[int] = []
    before = []
    for index, value in enumerate(values):
        length = bisect_left(ends, value, key=values.__getitem__)
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    chain, index = [], ends[-1] if ends else -1
    while index >= 0:
        chain.append(index)
        index = before[index]
    return chain[::-1]


def arrange(
    positions: Sequence[int], pairs: Mapping[int, int], count: int
) -> tuple[list[int], dict[int, int]]:
    """The position of each of a file's `count` sentences, and of each stored one that must move.

    `pairs` maps an index in the file to one in `positions`. A stored sentence that the file
    lacks stays after the one that it followed.
    """
    matched = set(pairs.values())
    followers: dict[int, list[int]] = {}
    leader = -1
    for old in range(len(positions)):
        if old in matched:
            leader = old
        else:
            followers.setdefault(leader, []).append(old)
    # The document to be, as (index in the file, index in `positions`), either of them -1.
    order = [(-1, old) for old in followers.pop(-1, [])]
    for new in range(count):
        order.append((new, pairs.get(new, -1)))
        order += [(-1, old) for old in followers.get(pairs.get(new, -1), [])]

    stored = [rank for rank, (_, old) in enumerate(order) if old >= 0]
    still = [stored[n] for n in longest_rising([order[rank][1] for rank in stored])]
    places = _fill({rank: positions[order[rank][1]] for rank in still}, len(order))
    placed = list(zip(order, places, strict=True))
    return (
        [place for (new, _), place in placed if new >= 0],
        {old: place for (_, old), place in placed if old >= 0 and place != positions[old]},
    )


def _fill(fixed: dict[int, int], count: int) -> Sequence[int]:
    """Rising positions that agree with `fixed`, or fresh ones if there is no room left."""
    fresh = range(0, count * GAP, GAP)
    if not fixed:
        return fresh
    first, last = min(fixed), max(fixed)
    places = [fixed[first] - (first - rank) * GAP for rank in range(first)]
    for left, right in pairwise(fixed):
        step = (fixed[right] - fixed[left]) // (right - left)
        if not step:
            return fresh
        places += [fixed[left] + n * step for n in range(right - left)]
    return places + [fixed[last] + n * GAP for n in range(count - last)]
