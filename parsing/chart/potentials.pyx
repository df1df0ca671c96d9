"""The valencies that wait in a chart item, and their pairing when two items are joined.

A potential lists valencies with their words, not merely their number, because a discontinuous
arc is scored on its true governor. Potentials are numbered; 0 is the empty one.

Word w has two half-positions: its closers stand at 2w and its openers at 2w + 1.
"""

from libc.limits cimport INT_MAX
from libcpp.vector cimport vector

cimport cython

from parsing.chart.lattice cimport Lattice, Valency


cdef inline long long both(int first, int second) noexcept nogil:
    return <long long>first << 32 | second


@cython.final
cdef class Potentials:
    def __init__(self, Lattice lattice):
        self.lattice = lattice

    cdef void reset(self) noexcept nogil:
        cdef Valency* valencies = self.lattice.valencies.data()
        cdef int i, opener, closer
        self.potentials.assign(1, Potential(0, 0, -1, INT_MAX))
        self.joins.assign(1, Join(0, 0, 0))
        self.work = 0
        if self.reach.empty() and self.lattice.valencies.empty():
            return
        self.pool.clear()
        self.paired.clear()
        self.numbers.clear()
        self.known_joins.clear()
        self.links.clear()
        # reach[v] is the half-position of the farthest partner of valency v.
        self.reach.clear()
        for i in range(<int>self.lattice.valencies.size()):
            self.reach.push_back(-1 if valencies[i].opens else INT_MAX)
        for i in range(<int>self.lattice.links.size()):
            opener, closer = self.lattice.links[i].dependent, self.lattice.links[i].governor
            if not valencies[opener].opens:
                opener, closer = closer, opener
            self.links[both(opener, closer)] = i
            self.reach[opener] = max(self.reach[opener], 2 * valencies[closer].word)
            self.reach[closer] = min(self.reach[closer], 2 * valencies[opener].word + 1)

    cdef int number(self, vector[int]& valencies) noexcept nogil:
        """The potential that holds these valencies, or -1 if they are too many."""
        if valencies.empty():
            return 0
        if <int>valencies.size() > self.lattice.most_waiting:
            return -1
        cdef int* known = &self.numbers[valencies]
        if known[0]:
            return known[0]
        known[0] = self.potentials.size()
        cdef Potential potential = Potential(self.pool.size(), valencies.size(), -1, INT_MAX)
        cdef int valency
        for valency in valencies:
            self.pool.push_back(valency)
            if self.lattice.valencies[valency].queued:
                continue
            if self.lattice.valencies[valency].opens:
                potential.end = min(potential.end, self.reach[valency])
            else:
                potential.start = max(potential.start, self.reach[valency])
        self.potentials.push_back(potential)
        self.work += 2 + valencies.size() // 4
        return known[0]

    cdef int join(self, int left, int right, bint whole) noexcept nogil:
        """The number of the `Join` of two adjacent potentials, maybe of the `whole` sentence."""
        cdef int* known = &self.known_joins[both(2 * left + whole, right)]
        if known[0]:
            return known[0]
        known[0] = self.joins.size()
        cdef Potential first = self.potentials[left], second = self.potentials[right]
        cdef Join join = Join(-1, self.paired.size(), 0)
        cdef int i
        self.scratch.clear()
        for i in range(first.count):
            self.scratch.push_back(self.pool[first.first + i])
        for i in range(second.count):
            self.scratch.push_back(self.pool[second.first + i])
        self.work += 1 + self.scratch.size() // 8
        if self.pair_off(whole):
            join.potential = self.number(self.scratch)
            join.count = self.paired.size() - join.first
        else:
            self.paired.resize(join.first)
        self.joins.push_back(join)
        return known[0]

    cdef bint pair_off(self, bint whole) noexcept nogil:
        """Take the dual pairs out of `scratch`. Fails if one of them is no link of the lattice.

        Under FA a closer takes the nearest opener, which no word outside the item can change.
        Under FC it takes the earliest, which is known only once the sentence is whole.
        """
        cdef Valency* valencies = self.lattice.valencies.data()
        cdef int kept = 0, i, j, found, current
        for i in range(<int>self.scratch.size()):
            current, found = self.scratch[i], -1
            if not valencies[current].opens and (whole or not valencies[current].queued):
                for j in range(kept - 1, -1, -1):
                    if (
                        valencies[self.scratch[j]].opens
                        and valencies[self.scratch[j]].pair == valencies[current].pair
                    ):
                        found = j
                        if not valencies[current].queued:
                            break
            if found < 0:
                self.scratch[kept] = current
                kept += 1
                continue
            if not self.links.count(both(self.scratch[found], current)):
                return False
            self.paired.push_back(self.links[both(self.scratch[found], current)])
            kept -= 1
            for j in range(found, kept):
                self.scratch[j] = self.scratch[j + 1]
        self.scratch.resize(kept)
        return kept == 0 or not whole
