"""What lies between two words of a sentence, and whether they agree."""

cimport cython

import numpy as np


@cython.final
cdef class Pairs:
    def __init__(self, words, int classes):
        columns = words.columns
        self.word_class = columns["tag"]
        self.inflection = columns["inflection"]
        marks = np.zeros((len(words), GROUP_COUNT + classes + 1), np.int32)
        marks[:, VERBS] = columns["verb"]
        marks[:, STOPS] = columns["stop"]
        marks[:, CONJUNCTIONS] = columns["conjunction"]
        marks[:, PREPOSITIONS] = columns["preposition"]
        marks[:, SUBORDINATORS] = columns["subordinator"]
        marks[:, OPENED] = columns["bracket"] == 1
        marks[:, CLOSED] = columns["bracket"] == 2
        # counts[r, g] is how many rows up to r belong to group or class g.
        cdef int[:, ::1] counts = marks
        cdef Py_ssize_t row, column
        for row in range(1, counts.shape[0]):
            counts[row, GROUP_COUNT + self.word_class[row]] = 1
            for column in range(counts.shape[1]):
                counts[row, column] += counts[row - 1, column]
        self.counts = counts
