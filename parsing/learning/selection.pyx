"""The labels that each word may take: those that α kept, where the grammar and the pins allow."""

from libc.math cimport nextafterf
from libcpp.algorithm cimport sort
from libcpp.vector cimport vector

cimport cython

import numpy as np

BEST = 20
# A word's classes are those with at least this share of its best class's probability.
LEAST_CLASS = 0.005
cdef int best = BEST
cdef float least_class = LEAST_CLASS


@cython.final
cdef class Selection:
    def __init__(self, probabilities, kept, at_root, below_root, permitted=None):
        """`at_root` and `below_root` say where each label may stand.

        `permitted[word, head, label]` is for a batch of one sentence under pins, and outranks them.
        """
        self.probabilities = probabilities
        self.kept = kept.view(np.uint8)
        self.places = (AT_ROOT * at_root + BELOW_ROOT * below_root).astype(np.uint8)
        self.pinned = permitted is not None
        if self.pinned:
            self.permitted = permitted.view(np.uint8)
            self.reconcile()
        places = np.zeros(len(kept), np.uint8)
        cdef unsigned char[::1] found = places
        cdef Py_ssize_t row, label
        for row in range(self.kept.shape[0]):
            for label in range(self.kept.shape[1]):
                found[row] |= self.kept[row, label] * self.places[label]
        self.kept_places = places

    cdef void reconcile(self):
        """For each arc, the place that its labels must fit, unless the pins leave no such label."""
        cdef int size = self.permitted.shape[0], word, head, label
        cdef unsigned char anywhere, in_place
        cdef const unsigned char* own
        self.arcs.assign(size * size, FORBIDDEN_ARC)
        for word in range(1, size):
            for head in range(size):
                own, anywhere, in_place = &self.permitted[word, head, 0], 0, 0
                for label in range(self.permitted.shape[2]):
                    anywhere |= own[label]
                    in_place |= own[label] * self.places[label]
                if anywhere:
                    in_place &= BELOW_ROOT if head else AT_ROOT
                    self.arcs[word * size + head] = in_place if in_place else ANY_LABEL


def prune(
    const float[:, ::1] probabilities,
    const float[:, :] class_chances,
    const unsigned char[:, ::1] labels_of_class,
    const double[::1] alpha,
):
    """Two masks shaped like `probabilities`: the labels that are possible, and those kept.

    As in the paper's sections 4.2 and 4.3, a label is kept if it is among the word's `BEST`, is
    possible for one of the word's classes, and has at least α times the probability of the best
    such label.
    """
    cdef int labels = probabilities.shape[1], row, label, word_class, count
    masks = np.zeros((2, probabilities.shape[0], labels), np.uint8)
    cdef unsigned char[:, ::1] possible = masks[0], kept = masks[1]
    cdef vector[float] high
    cdef const float* own
    cdef float top, least
    with nogil:
        for row in range(probabilities.shape[0]):
            own, top = &probabilities[row, 0], 0
            for word_class in range(class_chances.shape[1]):
                top = max(top, class_chances[row, word_class])
            for word_class in range(class_chances.shape[1]):
                if class_chances[row, word_class] >= top * least_class:
                    for label in range(labels):
                        possible[row, label] |= labels_of_class[word_class, label]
            top, count = 0, 0
            for label in range(labels):
                top = max(top, own[label] * possible[row, label])
            least = max(alpha[row] * top, 1e-9)
            for label in range(labels):
                count += own[label] >= least
            if count > best:
                high.assign(own, own + labels)
                sort(high.begin(), high.end())
                least = nextafterf(high[labels - best - 1], 2)
            for label in range(labels):
                kept[row, label] = possible[row, label] & (own[label] >= least)
    return masks[0].view(bool), masks[1].view(bool)
