cdef int lift(
    const int* heads, const int* labels, int length, int* hosts, int* indices
) noexcept nogil
