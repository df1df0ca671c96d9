from libcpp.vector cimport vector

cimport cython

from parsing.chart.lattice cimport Lattice

# What an arc of the lattice, and the sense of the same number, stand for.
cdef struct Proposal:
    int word
    int governor
    int label
    int host  # 0 unless the word is displaced
    int place  # among the word's options
    float odds
    float crossing


@cython.final
cdef class Proposer:
    cdef Lattice lattice
    cdef const int[::1] starts
    cdef const int[:, ::1] heads, labels
    cdef const float[:, ::1] odds
    cdef const int[::1] entry  # [row]
    # [entry, label, form]: the left and right start of a sense, or 0 and 0. Form 0 is projective,
    # and form 2 * index - 1 + side is displaced with that valency index.
    cdef const int[:, :, :, ::1] senses
    cdef const int[:, :, ::1] symbols  # [label, form]: the head category, the governor's valency
    cdef const float[:, ::1] displacement  # [label, side]: how much a crossing suggests it
    cdef vector[Proposal] proposals
    cdef vector[int] guide, guide_labels, hosts, indices
    cdef vector[float] chances
    cdef vector[int] options
    cdef int root, length

    cdef void propose(self, int sentence, float least, float least_displaced) noexcept nogil
    cdef float crossing(self, int word, int head) noexcept nogil
    cdef void displace(self, Proposal proposal, int index, bint forced) noexcept nogil
    cdef int add_valencies(self, Proposal proposal, int form, bint forced) noexcept nogil
    cdef void add(self, Proposal proposal, int form, int valency) noexcept nogil
