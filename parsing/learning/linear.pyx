"""A linear model whose features are hashed into one array of weights."""

cimport cython

import numpy as np


@cython.final
cdef class Linear:
    def __init__(self, weights):
        """`weights` has a power of two for its length."""
        self.weights = np.asarray(weights, np.float32)
        cdef float[::1] view = self.weights
        self.weight = &view[0]
        self.shift = 33 - len(weights).bit_length()

    @staticmethod
    def untrained(int bits, float rate, float dropout, float caution):
        """`caution` damps the first steps of each weight, and so holds rare features back."""
        cdef Linear model = Linear(np.zeros(1 << bits, np.float32))
        model.squares = np.full(1 << bits, caution, np.float32)
        cdef float[::1] view = model.squares
        model.history = &view[0]
        model.rate = rate
        model.threshold = <uint32_t>(dropout * 4294967295.0)
        model.caution = caution
        return model

    def forget(self):
        self.weights.fill(0)
        self.squares.fill(self.caution)

    def settle(self):
        """The weights as they are stored, in half precision."""
        return self.weights.astype(np.float16)
