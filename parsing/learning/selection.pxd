from libcpp.vector cimport vector

cimport cython

cdef enum:
    # Bits of `Selection.places`.
    AT_ROOT = 1
    BELOW_ROOT = 2
    # What else `Selection.arcs` may hold.
    FORBIDDEN_ARC = 0
    ANY_LABEL = 4


@cython.final
cdef class Selection:
    cdef readonly const float[:, ::1] probabilities  # [row, label]
    cdef const unsigned char[:, ::1] kept
    cdef const unsigned char[::1] places  # [label]
    cdef const unsigned char[::1] kept_places  # [row]
    cdef bint pinned
    cdef const unsigned char[:, :, ::1] permitted  # [word, head, label]
    cdef vector[unsigned char] arcs  # [word * (length + 1) + head]

    cdef void reconcile(self)

    cdef inline bint has_label(self, int root, int word, bint at_root) noexcept nogil:
        return self.kept_places[root + word] & (AT_ROOT if at_root else BELOW_ROOT)

    cdef inline bint allows_head(self, int word, int head) noexcept nogil:
        return not self.pinned or self.arcs[word * self.permitted.shape[0] + head]

    cdef inline bint allows(self, int word, int head, int label) noexcept nogil:
        if not self.pinned:
            return self.places[label] & (BELOW_ROOT if head else AT_ROOT)
        return self.permitted[word, head, label] and (
            (self.places[label] | ANY_LABEL) & self.arcs[word * self.permitted.shape[0] + head]
        )
