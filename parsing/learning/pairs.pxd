from libc.stdint cimport uint32_t

cimport cython

from parsing.learning.features cimport Fact

cdef enum:
    # Columns of `Pairs.counts`; one for each class follows them.
    VERBS
    STOPS
    CONJUNCTIONS
    PREPOSITIONS
    SUBORDINATORS
    OPENED
    CLOSED
    GROUP_COUNT


@cython.final
cdef class Pairs:
    cdef const int[:, ::1] counts
    cdef const uint32_t[::1] word_class
    cdef const uint32_t[::1] inflection

    cdef inline void describe(
        self, uint32_t* facts, int head, int dependent, bint root
    ) noexcept nogil:
        """Fill in the facts from `side` to `agreement`."""
        cdef int left = min(head, dependent), right = max(head, dependent), length = right - left
        cdef const int* before = &self.counts[left, 0]
        cdef const int* after = &self.counts[right - 1, 0]
        cdef uint32_t side = 2 if root else head < dependent
        cdef int head_class = GROUP_COUNT + self.word_class[head]
        cdef int own_class = GROUP_COUNT + self.word_class[dependent]
        facts[<int>Fact.side] = side
        facts[<int>Fact.distance] = side + 3 * (
            length if length < 6 else 6 + (length > 7) + (length > 11) + (length > 20)
        )
        facts[<int>Fact.verbs] = min(after[VERBS] - before[VERBS], 3)
        facts[<int>Fact.stops] = min(after[STOPS] - before[STOPS], 3)
        facts[<int>Fact.conjunctions] = min(after[CONJUNCTIONS] - before[CONJUNCTIONS], 2)
        facts[<int>Fact.prepositions] = min(after[PREPOSITIONS] - before[PREPOSITIONS], 3)
        facts[<int>Fact.subordinators] = min(after[SUBORDINATORS] - before[SUBORDINATORS], 2)
        facts[<int>Fact.like_head] = min(after[head_class] - before[head_class], 3)
        facts[<int>Fact.like_dependent] = min(after[own_class] - before[own_class], 2)
        facts[<int>Fact.brackets] = 1 + max(
            -1, min(after[OPENED] - before[OPENED] - after[CLOSED] + before[CLOSED], 1)
        )
        facts[<int>Fact.agreement] = agree(self.inflection[head], self.inflection[dependent])


cdef inline uint32_t agree(uint32_t first, uint32_t second) noexcept nogil:
    """For each byte of two inflections: unmarked on one of them, the same, or different."""
    cdef uint32_t code = 0
    cdef int _
    for _ in range(4):
        code = 3 * code + ((first & 255) != 0 and (second & 255) != 0) * (
            1 + ((first ^ second) & 255 != 0)
        )
        first >>= 8
        second >>= 8
    return code
