"""Models that keep a row of weights, one for each outcome, for every feature that they know."""

from libc.math cimport sqrtf
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset
from libcpp.vector cimport vector

import numpy as np

from parsing.learning.features cimport MAX_TEMPLATES
from parsing.learning.linear cimport softmax


cdef class Index:
    """The position of each key in an array of distinct keys."""

    # Open addressing. A slot holds the key in its high half and the position plus one below.
    cdef vector[uint64_t] slots
    cdef int shift

    def __init__(self, const uint32_t[::1] keys):
        cdef int bits = max(4, int(2 * keys.shape[0]).bit_length())
        cdef Py_ssize_t position
        self.shift = 32 - bits
        self.slots.resize(<size_t>1 << bits)
        for position in range(keys.shape[0]):
            self.slots[self.slot(keys[position])] = <uint64_t>keys[position] << 32 | position + 1

    cdef inline size_t slot(self, uint32_t key) noexcept nogil:
        cdef size_t slot = (key * 2654435761u) >> self.shift
        while self.slots[slot] and self.slots[slot] >> 32 != key:
            slot = (slot + 1) & (self.slots.size() - 1)
        return slot

    def find(self, keys):
        """An array shaped like `keys`, with -1 for the unknown ones."""
        found = np.empty(keys.shape, np.int32)
        cdef const uint32_t[::1] wanted = keys.reshape(-1)
        cdef int[::1] out = found.reshape(-1)
        cdef Py_ssize_t i
        with nogil:
            for i in range(wanted.shape[0]):
                out[i] = <int><uint32_t>self.slots[self.slot(wanted[i])] - 1
        return found


cdef inline void add_rows(
    float* total, const float* weights, int width, const int* features, int count
) noexcept nogil:
    cdef int i, column
    cdef const float* row
    memset(total, 0, width * sizeof(float))
    for i in range(count):
        if features[i] >= 0:
            row = weights + <size_t>features[i] * width
            for column in range(width):
                total[column] += row[column]


def score(const float[:, ::1] weights, const int[:, ::1] features):
    """Shape (words, outcomes): the sum of the rows of each word's features."""
    scores = np.empty((features.shape[0], weights.shape[1]), np.float32)
    cdef float[:, ::1] out = scores
    cdef Py_ssize_t word
    with nogil:
        for word in range(features.shape[0]):
            add_rows(
                &out[word, 0], &weights[0, 0], weights.shape[1], &features[word, 0],
                features.shape[1],
            )
    return scores


def forward(float[:, ::1] scores, const float[:, ::1] transitions, const int[::1] starts):
    """Turn a MEMM's scores into each word's label probabilities, in place.

    P(label) is the sum over previous labels p of P(p) P(label | p, sentence). `transitions` holds
    exp(weight) for each previous label, and in its last row for the start of the sentence.
    """
    cdef int labels = scores.shape[1], sentence, row, previous, label
    cdef vector[float] own = vector[float](labels)
    cdef float share, total
    cdef float* out
    cdef const float* transition
    with nogil:
        for sentence in range(starts.shape[0] - 1):
            memset(&scores[starts[sentence], 0], 0, labels * sizeof(float))
            for row in range(starts[sentence] + 1, starts[sentence + 1]):
                out = &scores[row, 0]
                softmax(out, labels)
                for label in range(labels):
                    own[label] = out[label]
                    out[label] = 0
                for previous in range(labels + 1):
                    if previous == labels:
                        share = row == starts[sentence] + 1
                    else:
                        share = scores[row - 1, previous]
                    if share * labels < 0.05:
                        continue
                    transition = &transitions[previous, 0]
                    total = 0
                    for label in range(labels):
                        total += own[label] * transition[label]
                    share /= total
                    for label in range(labels):
                        out[label] += share * own[label] * transition[label]
                total = 0
                for label in range(labels):
                    total += out[label]
                for label in range(labels):
                    out[label] /= total


cdef class Analyses:
    """Chooses a word's class, then one of that class's morphological analyses.

    The first outcomes are the classes. The others are traits, such as Number=Plur, and an
    analysis scores the sum of its traits, so that a rare analysis learns from common ones.
    """

    # Class c has the analyses first[c] to first[c + 1]; analysis a has the outcomes
    # traits[first_trait[a]:first_trait[a + 1]].
    cdef vector[int] first, first_trait, traits
    cdef int classes

    def __init__(self, first, first_trait, traits):
        self.first, self.first_trait, self.traits = first, first_trait, traits
        self.classes = len(first) - 1

    cdef int weigh(
        self, float* out, int word_class, const float* scores, const float* bias
    ) noexcept nogil:
        cdef int first = self.first[word_class], count = self.first[word_class + 1] - first, i, j
        cdef float total
        for i in range(count):
            total = bias[first + i]
            for j in range(self.first_trait[first + i], self.first_trait[first + i + 1]):
                total += scores[self.traits[j]]
            out[i] = total
        return count

    def choose(self, float[:, ::1] scores, const float[::1] bias):
        """Each word's best analysis. The classes' scores become probabilities, in place."""
        chosen = np.empty(scores.shape[0], np.int32)
        cdef int[::1] out = chosen
        cdef vector[float] options = vector[float](bias.shape[0])
        cdef int word, word_class, count
        with nogil:
            for word in range(scores.shape[0]):
                softmax(&scores[word, 0], self.classes)
                word_class = highest(&scores[word, 0], self.classes)
                count = self.weigh(options.data(), word_class, &scores[word, 0], &bias[0])
                out[word] = self.first[word_class] + highest(options.data(), count)
        return chosen

    def learn(
        self,
        float[:, ::1] weights,
        float[::1] bias,
        float[::1] history,
        const int[:, ::1] features,
        const int[::1] order,
        const int[::1] gold_class,
        const int[::1] gold,
        float rate,
        float dropout,
        uint32_t seed,
    ):
        """One pass of AdaGrad on the log loss over the rows in `order`."""
        cdef int width = weights.shape[1], word, count, used, first, i, j
        cdef vector[float] scores = vector[float](width), gradient = vector[float](width)
        cdef vector[float] options = vector[float](bias.shape[0])
        cdef int kept[MAX_TEMPLATES]
        cdef uint32_t threshold = <uint32_t>(dropout * 4294967295.0)
        cdef float size, step
        cdef float* row
        cdef Py_ssize_t turn
        with nogil:
            for turn in range(order.shape[0]):
                word, used = order[turn], 0
                for i in range(features.shape[1]):
                    seed = seed * 1664525u + 1013904223u
                    kept[used] = features[word, i]
                    used += seed >= threshold and features[word, i] >= 0
                add_rows(scores.data(), &weights[0, 0], width, kept, used)
                count = self.weigh(options.data(), gold_class[word], scores.data(), &bias[0])
                first = self.first[gold_class[word]]
                softmax(scores.data(), self.classes)
                softmax(options.data(), count)
                if scores[gold_class[word]] * options[gold[word] - first] > 0.997:
                    continue
                scores[gold_class[word]] -= 1
                options[gold[word] - first] -= 1
                for i in range(width):
                    gradient[i] = scores[i] if i < self.classes else 0
                for i in range(count):
                    bias[first + i] -= 0.02 * options[i]
                    for j in range(self.first_trait[first + i], self.first_trait[first + i + 1]):
                        gradient[self.traits[j]] += options[i]
                size = 0
                for i in range(width):
                    size += gradient[i] * gradient[i]
                for i in range(used):
                    history[kept[i]] += size
                    step = rate / sqrtf(history[kept[i]])
                    row = &weights[kept[i], 0]
                    for j in range(width):
                        row[j] -= step * gradient[j]


cdef inline int highest(const float* values, int count) noexcept nogil:
    cdef int best = 0, i
    for i in range(1, count):
        if values[i] > values[best]:
            best = i
    return best
