"""Numbers the distinct keys that it is shown, in order of appearance."""

cimport cython


@cython.final
cdef class Interner:
    def __cinit__(self):
        self.clear()

    cdef void clear(self) noexcept nogil:
        self.keys.clear()
        self.slots.assign(2048, -1)

    cdef void grow(self) noexcept nogil:
        cdef size_t number
        self.slots.assign(4 * self.slots.size(), -1)
        for number in range(self.keys.size()):
            self.slots[self.slot(self.keys[number])] = number
