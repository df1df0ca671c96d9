from libc.math cimport expf, logf, sqrtf
from libc.stdint cimport uint32_t

cimport cython


@cython.final
cdef class Linear:
    cdef readonly object weights
    cdef object squares
    cdef float* weight
    cdef float* history
    cdef int shift
    cdef float rate, caution
    cdef uint32_t threshold, seed

    cdef inline float score(self, const uint32_t* keys, int count) noexcept nogil:
        # Two sums, so that a load need not wait for the addition before it.
        cdef float even = 0, odd = 0
        cdef int i
        for i in range(count // 2):
            even += self.weight[keys[2 * i] >> self.shift]
            odd += self.weight[keys[2 * i + 1] >> self.shift]
        if count & 1:
            even += self.weight[keys[count - 1] >> self.shift]
        return even + odd

    cdef inline void learn(self, const uint32_t* keys, int count, float gradient) noexcept nogil:
        """One step of AdaGrad."""
        cdef int i
        cdef uint32_t slot
        if -0.004 < gradient < 0.004:
            return
        for i in range(count):
            slot = keys[i] >> self.shift
            if slot:
                self.history[slot] += gradient * gradient
                self.weight[slot] -= self.rate * gradient / sqrtf(self.history[slot])

    cdef inline void drop(self, uint32_t* keys, int count) noexcept nogil:
        """Dropout: send some features to slot 0, whose weight stays 0.

        A feature's fate is the same until `shuffle`, so that rival candidates lose the same ones.
        """
        cdef int i
        for i in range(count):
            if (keys[i] ^ self.seed) * 2654435761u < self.threshold:
                keys[i] = 0

    cdef inline void shuffle(self) noexcept nogil:
        self.seed = self.seed * 1664525u + 1013904223u


cdef inline float softmax(float* values, int count) noexcept nogil:
    """Turn scores into probabilities, in place. Returns the log of the normaliser."""
    cdef float top = values[0], total = 0
    cdef int i
    for i in range(1, count):
        top = max(top, values[i])
    for i in range(count):
        values[i] = expf(values[i] - top) if values[i] - top > -16 else 0
        total += values[i]
    for i in range(count):
        values[i] /= total
    return top + logf(total)
