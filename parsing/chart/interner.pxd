from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

cimport cython

cdef struct Key:
    int kind
    int sense
    int arc
    int edge
    int state
    int waiting


@cython.final
cdef class Interner:
    cdef vector[Key] keys
    cdef vector[int] slots  # open addressing: a key's number, or -1

    cdef void clear(self) noexcept nogil
    cdef void grow(self) noexcept nogil

    cdef inline size_t slot(self, const Key& key) noexcept nogil:
        cdef uint64_t mixed = (
            (<uint64_t>key.sense * 8 + key.kind) * 0x9E3779B97F4A7C15ULL
            + <uint64_t>key.arc * 0xC2B2AE3D27D4EB4FULL
            + <uint64_t>key.edge * 0x165667B19E3779F9ULL
            + <uint64_t>key.state * 0xD6E8FEB86659FD93ULL
            + <uint64_t>key.waiting * 0xA0761D6478BD642FULL
        )
        cdef size_t mask = self.slots.size() - 1, slot = (mixed >> 36) & mask
        cdef Key* found
        while self.slots[slot] >= 0:
            found = &self.keys[self.slots[slot]]
            if (
                found.arc == key.arc and found.sense == key.sense and found.edge == key.edge
                and found.kind == key.kind and found.state == key.state
                and found.waiting == key.waiting
            ):
                break
            slot = (slot + 1) & mask
        return slot

    cdef inline int number(self, const Key& key) noexcept nogil:
        """The key's number: the next free one if it is new."""
        cdef size_t slot = self.slot(key)
        cdef int number = self.slots[slot]
        if number < 0:
            number = self.slots[slot] = self.keys.size()
            self.keys.push_back(key)
            if 3 * self.keys.size() > self.slots.size():
                self.grow()
        return number
