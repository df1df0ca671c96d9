from libcpp.map cimport map
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

cimport cython

from parsing.chart.lattice cimport Lattice

cdef struct Potential:
    int first  # its valencies are pool[first:first + count], in the order of their words
    int count
    int start  # an item that holds it must begin after `start` and stop before `end`
    int end

cdef struct Join:
    int potential  # what is left waiting, or -1 if the two cannot be joined
    int first  # the links made are paired[first:first + count]
    int count


@cython.final
cdef class Potentials:
    cdef Lattice lattice
    cdef vector[Potential] potentials
    cdef vector[int] pool
    cdef vector[Join] joins
    cdef vector[int] paired
    cdef vector[int] reach
    cdef map[vector[int], int] numbers
    cdef unordered_map[long long, int] known_joins
    cdef unordered_map[long long, int] links
    cdef vector[int] scratch
    cdef long long work

    cdef void reset(self) noexcept nogil
    cdef int number(self, vector[int]& valencies) noexcept nogil
    cdef int join(self, int left, int right, bint whole) noexcept nogil
    cdef bint pair_off(self, bint whole) noexcept nogil

    cdef inline bint fits(self, int potential, int start, int end) noexcept nogil:
        """Whether the words outside half-positions `start` to `end` can still balance it."""
        return potential == 0 or (
            potential > 0
            and self.potentials[potential].start < start
            and end < self.potentials[potential].end
        )
