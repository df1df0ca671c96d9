"""The best spanning tree with one root (Chu and Liu, Edmonds), in quadratic time."""

from libc.math cimport INFINITY
from libcpp.vector cimport vector

import numpy as np


def best_tree(scores):
    """Each word's head, given `scores[dependent, head]` with a row and a column for the root."""
    cdef float[:, ::1] table = np.array(scores, np.float32)
    cdef vector[int] heads = vector[int](table.shape[0])
    span(&table[0, 0], table.shape[0] - 1, heads.data())
    return list(heads)[1:]


cdef void span(float* scores, int length, int* heads) noexcept nogil:
    """Write heads[1..length]. `scores[dependent * (length + 1) + head]` is overwritten.

    Words never choose the root while they have another choice, so all are contracted into one
    group, and the root then enters that group by a single arc. A group's row is that of one of
    its members, and gives the gain of entering the group from each word.
    """
    cdef int size = length + 1, groups = size, current = 1, word, head, member, target, row
    cdef vector[int] entered = vector[int](size * size)  # the word that each gain enters by
    cdef vector[int] group = vector[int](size), row_of = vector[int](2 * size)
    cdef vector[int] parent = vector[int](2 * size, -1), source = vector[int](2 * size, -1)
    cdef vector[int] dependent = vector[int](2 * size), path
    cdef float* gains
    cdef float best
    for word in range(size):
        group[word] = row_of[word] = word
        for head in range(size):
            entered[word * size + head] = word
    while True:
        row = row_of[current] * size
        gains, best, source[current] = scores + row, -INFINITY, 0
        for head in range(1, size):
            if group[head] != current and (gains[head] > best or source[current] == 0):
                best, source[current] = gains[head], head
        dependent[current] = entered[row + source[current]]
        if source[current] == 0:
            break
        for head in range(size):
            gains[head] -= best
        path.push_back(current)
        target = group[source[current]]
        if source[target] < 0:
            current = target
            continue
        current, row_of[groups] = groups, row_of[current]
        groups += 1
        while parent[target] < 0:
            member = path.back()
            path.pop_back()
            parent[member] = current
            for head in range(size):
                if scores[row_of[member] * size + head] > gains[head]:
                    gains[head] = scores[row_of[member] * size + head]
                    entered[row + head] = entered[row_of[member] * size + head]
        for word in range(1, size):
            if parent[group[word]] == current:
                group[word] = current
    # An arc into a group replaces the arcs of every group on the way down to the word it enters.
    for current in range(groups - 1, 0, -1):
        if source[current] >= 0:
            member = dependent[current]
            heads[member] = source[current]
            while member != current:
                source[member] = -1
                member = parent[member]
