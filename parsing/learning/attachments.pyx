"""Weighs each word's likely heads together with its kept labels, and keeps the best pairs."""

from libc.math cimport logf
from libc.stdint cimport uint32_t
from libcpp.algorithm cimport sort
from libcpp.pair cimport pair
from libcpp.vector cimport vector

cimport cython

from parsing.learning.features cimport Fact, Features, band
from parsing.learning.linear cimport Linear, softmax
from parsing.learning.pairs cimport Pairs
from parsing.learning.selection cimport Selection

cdef struct Option:
    int head
    int label
    float prior


@cython.final
cdef class AttachmentSelector:
    cdef Linear model
    cdef Features features
    cdef Pairs pairs
    cdef Selection selection
    cdef const int[::1] starts
    cdef const int[:, ::1] heads
    cdef const float[:, ::1] head_odds
    cdef float least_prior
    cdef vector[Option] options
    cdef vector[uint32_t] keys
    cdef vector[float] scores
    cdef vector[int] labels

    def __init__(
        self, Linear model, Features features, Pairs pairs, Selection selection, starts, heads,
        head_odds, float least_prior,
    ):
        """A pair whose two log probabilities sum to less than `least_prior` is not weighed."""
        self.model, self.features, self.pairs, self.selection = model, features, pairs, selection
        self.starts, self.heads, self.head_odds = starts, heads, head_odds
        self.least_prior = least_prior

    cdef void list_options(self, int root, int word) noexcept nogil:
        """The guide head's options come first, and there is always one of them."""
        cdef int row = root + word, place, head, label, spare = -1
        cdef const float* chances = &self.selection.probabilities[row, 0]
        cdef float prior
        self.options.clear()
        self.labels.clear()
        for label in range(self.selection.kept.shape[1]):
            if self.selection.kept[row, label]:
                self.labels.push_back(label)
        for place in range(self.heads.shape[1]):
            head = self.heads[row, place]
            if head < 0:
                break
            for label in self.labels:
                prior = self.head_odds[row, place] + label_odds(chances[label])
                if (prior > self.least_prior or place == 0) and self.selection.allows(
                    word, head, label
                ):
                    self.options.push_back(Option(place, label, prior))
            if self.options.empty():
                # The kept labels make no tree, as when no word has kept a root label.
                for label in range(self.selection.kept.shape[1]):
                    if self.selection.allows(word, head, label) and (
                        spare < 0 or chances[label] > chances[spare]
                    ):
                        spare = label
                spare = max(spare, 0)
                self.options.push_back(
                    Option(0, spare, self.head_odds[row, 0] + label_odds(chances[spare]))
                )

    cdef int weigh(self, int root, int word, bint learning) noexcept nogil:
        """Put the chance of each of the word's options in `scores`."""
        cdef uint32_t facts[<int>Fact.FACT_COUNT]
        cdef int size = self.features.size, row = root + word, place = -1, head = 0, count, i
        cdef Option* option
        self.list_options(root, word)
        count = self.options.size()
        self.scores.assign(count, 1)
        if count == 1:
            return 1
        self.keys.resize(count * size)
        for i in range(count):
            option = &self.options[i]
            if option.head != place:
                place = option.head
                head = self.heads[row, place]
                self.pairs.describe(facts, root + head, row, head == 0)
                facts[<int>Fact.odds] = band(self.head_odds[row, place])
                facts[<int>Fact.guided] = place == 0
            facts[<int>Fact.label] = option.label
            facts[<int>Fact.label_odds] = band(option.prior - self.head_odds[row, place])
            self.features.fill(&self.keys[i * size], root + head, row, 0, facts)
        if learning:
            self.model.shuffle()
            self.model.drop(self.keys.data(), count * size)
        for i in range(count):
            self.scores[i] = TRUST * self.options[i].prior + self.model.score(
                &self.keys[i * size], size
            )
        softmax(self.scores.data(), count)
        return count

    def learn(self, const int[::1] sentences, const int[::1] heads, const int[::1] labels):
        """One pass over the sentences. A word whose right pair was pruned teaches nothing."""
        cdef int size = self.features.size, turn, root, row, count, gold, i
        with nogil:
            for turn in range(sentences.shape[0]):
                root = self.starts[sentences[turn]]
                for row in range(root + 1, self.starts[sentences[turn] + 1]):
                    count, gold = self.weigh(root, row - root, True), -1
                    for i in range(count):
                        if (
                            self.heads[row, self.options[i].head] == heads[row]
                            and self.options[i].label == labels[row]
                        ):
                            gold = i
                    if gold >= 0 and count > 1:
                        for i in range(count):
                            self.model.learn(
                                &self.keys[i * size], size, self.scores[i] - (i == gold)
                            )

    def propose(
        self, const int[::1] sentences, int[:, ::1] heads, int[:, ::1] labels, float[:, ::1] odds
    ):
        """Fill each word's row: its best pair with the guide head, the others by rank, then -1."""
        cdef vector[pair[float, int]] order
        cdef int turn, root, row, count, guide, place, i
        with nogil:
            for turn in range(sentences.shape[0]):
                root = self.starts[sentences[turn]]
                for row in range(root + 1, self.starts[sentences[turn] + 1]):
                    count, guide = self.weigh(root, row - root, False), 0
                    order.clear()
                    for i in range(count):
                        order.push_back(pair[float, int](-self.scores[i], i))
                        if self.options[i].head == 0 and self.scores[i] > self.scores[guide]:
                            guide = i
                    order[guide].first = -2
                    sort(order.begin(), order.end())
                    for place in range(heads.shape[1]):
                        heads[row, place] = -1
                        if place < count:
                            i = order[place].second
                            heads[row, place] = self.heads[row, self.options[i].head]
                            labels[row, place] = self.options[i].label
                            odds[row, place] = label_odds(self.scores[i])


# The weight of the earlier stages' log probabilities, on which the features then build.
cdef float TRUST = 0.6


cdef inline float label_odds(float probability) noexcept nogil:
    return logf(probability + 1e-7)
