"""First-order head selection: each word's likeliest heads, and a spanning tree to guide the chart.

Every arc of the sentence is scored here, with few features, so that later stages can afford many.
"""

from libc.math cimport expf, logf
from libc.stdint cimport uint32_t
from libc.stdlib cimport abs
from libcpp.vector cimport vector

cimport cython

from parsing.chart.spanning cimport span
from parsing.learning.features cimport Fact, Features
from parsing.learning.linear cimport Linear, softmax
from parsing.learning.pairs cimport Pairs
from parsing.learning.selection cimport Selection

import numpy as np

cdef float UNLIKELY = -30, UNWANTED = -1e3, FORBIDDEN = -1e6


@cython.final
cdef class HeadSelector:
    cdef Linear model
    cdef Features features
    cdef Pairs pairs
    cdef const int[::1] starts
    # reach[head's class, dependent's class, side]: a longer arc is not worth scoring.
    cdef const short[:, :, ::1] reach
    cdef vector[uint32_t] keys
    cdef vector[int] heads
    cdef vector[float] scores
    cdef vector[float] table  # [word * (length + 1) + head], for the last sentence

    def __init__(self, Linear model, Features features, Pairs pairs, starts, reach):
        self.model, self.features, self.pairs = model, features, pairs
        self.starts, self.reach = starts, reach
        longest = max(starts[1:] - starts[:len(starts) - 1])
        self.keys.resize(longest * features.size)
        self.heads.resize(longest)
        self.scores.resize(longest)

    cdef int weigh(self, int root, int length, int word, bint learning) noexcept nogil:
        """Put the heads that are near enough in `heads`, and their chances in `scores`."""
        cdef uint32_t facts[<int>Fact.FACT_COUNT]
        cdef uint32_t* keys = self.keys.data()
        cdef int own_class = self.pairs.word_class[root + word], count = 0, head
        cdef int size = self.features.size
        for head in range(length + 1):
            if head == word or (
                head
                and abs(head - word)
                > self.reach[self.pairs.word_class[root + head], own_class, <int>(head < word)]
            ):
                continue
            self.pairs.describe(facts, root + head, root + word, head == 0)
            self.features.fill(keys + count * size, root + head, root + word, 0, facts)
            self.heads[count] = head
            count += 1
        if learning:
            self.model.shuffle()
            self.model.drop(keys, count * size)
        for head in range(count):
            self.scores[head] = self.model.score(keys + head * size, size)
        softmax(self.scores.data(), count)
        return count

    def learn(self, const int[::1] sentences, const int[::1] gold):
        """One pass over the sentences, in that order."""
        cdef int size = self.features.size, turn, root, length, word, count, i
        with nogil:
            for turn in range(sentences.shape[0]):
                root = self.starts[sentences[turn]]
                length = self.starts[sentences[turn] + 1] - root - 1
                for word in range(1, length + 1):
                    count = self.weigh(root, length, word, True)
                    for i in range(count):
                        self.model.learn(
                            &self.keys[i * size], size,
                            self.scores[i] - (self.heads[i] == gold[root + word]),
                        )

    def propose(
        self,
        const int[::1] sentences,
        Selection selection,
        int[:, ::1] heads,
        float[:, ::1] odds,
        float least,
    ):
        """Fill each word's row of `heads` and of `odds`, their log probabilities.

        First comes the word's head in the best spanning tree, then the others whose odds are above
        `least`, best first, then -1.
        """
        cdef vector[float] copy
        cdef vector[int] tree
        cdef int turn, root, length, size, word, head, count, i
        cdef float* row
        with nogil:
            for turn in range(sentences.shape[0]):
                root = self.starts[sentences[turn]]
                size = self.starts[sentences[turn] + 1] - root
                length = size - 1
                self.table.resize(size * size)
                tree.resize(size)
                for word in range(1, size):
                    row = &self.table[word * size]
                    for head in range(size):
                        row[head] = UNLIKELY - 0.01 * abs(head - word)
                    count = self.weigh(root, length, word, False)
                    for i in range(count):
                        if self.scores[i] > 0:
                            row[self.heads[i]] = logf(self.scores[i])
                    if selection is None:
                        continue
                    if not selection.has_label(root, word, True):
                        row[0] += UNWANTED
                    if not selection.has_label(root, word, False):
                        for head in range(1, size):
                            row[head] += UNWANTED
                    if selection.pinned:
                        forbid(row, size, word, selection)
                copy = self.table
                span(copy.data(), length, tree.data())
                for word in range(1, size):
                    keep_best(
                        &self.table[word * size], size, word, tree[word], least,
                        &heads[root + word, 0], &odds[root + word, 0], heads.shape[1],
                    )

    def last_odds(self):
        """The log probability of every head for every word of the sentence last seen, flat."""
        return np.maximum(<float[:self.table.size()]>self.table.data(), UNLIKELY)


cdef void forbid(float* row, int size, int word, Selection selection) noexcept nogil:
    """Share a word's probability out among the heads that its pins allow."""
    cdef float best = FORBIDDEN, total = 0
    cdef int head
    for head in range(size):
        if head != word and selection.allows_head(word, head):
            best = max(best, row[head])
        else:
            row[head] = FORBIDDEN
    for head in range(size):
        total += expf(row[head] - best)
    for head in range(size):
        row[head] -= best + logf(total)


cdef void keep_best(
    float* row, int size, int word, int guide, float least, int* heads, float* odds, int width
) noexcept nogil:
    cdef int count = 1, head, place
    heads[0], odds[0] = guide, max(row[guide], UNLIKELY)
    for head in range(size):
        if row[head] < least or head == guide or head == word:
            continue
        place = count
        count = min(count + 1, width)
        while place > 1 and odds[place - 1] < row[head]:
            if place < width:
                heads[place], odds[place] = heads[place - 1], odds[place - 1]
            place -= 1
        if place < width:
            heads[place], odds[place] = head, row[head]
    for place in range(count, width):
        heads[place] = -1
