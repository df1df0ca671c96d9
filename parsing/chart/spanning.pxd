cdef void span(float* scores, int length, int* heads) noexcept nogil
