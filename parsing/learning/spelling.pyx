"""What a word's letters say about it, as 32-bit hashes that are the same on every machine."""

from libc.stdint cimport uint32_t

import unicodedata

import numpy as np

ATTRIBUTES = (
    "form", "suffix1", "suffix2", "suffix3", "suffix4", "suffix5",
    "prefix1", "prefix2", "prefix3", "prefix4", "prefix5", "shape", "length", "bracket", "stop",
)

cdef enum:
    AFFIXES = 5
    FORM = 0
    SUFFIX = 1
    PREFIX = 6
    SHAPE = 11
    LENGTH = 12
    BRACKET = 13
    STOP = 14

cdef uint32_t SEED = 2166136261u


cdef inline uint32_t extend(uint32_t state, uint32_t letter) noexcept:
    state = (state ^ letter) * 2654435761u
    return state ^ (state >> 15)


cdef inline uint32_t fold(Py_UCS4 letter) noexcept:
    """Digits count as one letter, and so do the two apostrophes."""
    if letter < 128:
        if "A" <= letter <= "Z":
            return <uint32_t>letter + 32
        return 48 if "0" <= letter <= "9" else <uint32_t>letter
    if letter == "’":
        return 39
    return 48 if letter.isdigit() else <uint32_t>Py_UNICODE_TOLOWER(letter)


cdef extern from "Python.h":
    Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4)


cdef inline uint32_t kind_of(Py_UCS4 letter) noexcept:
    if letter.isupper():
        return 1
    if letter.isalpha():
        return 2
    return 3 if letter.isdigit() else fold(letter)


def digest(str text):
    """The hash of a whole string, letter for letter."""
    cdef uint32_t state = SEED
    cdef Py_UCS4 letter
    for letter in text:
        state = extend(state, letter)
    return state


def describe(list forms):
    """One array for each of `ATTRIBUTES`, with an entry for each form.

    "bracket" is 1 for an opening bracket or quote and 2 for a closing one; "stop" is 1 for a
    form with no letter or digit.
    """
    table = np.zeros((len(ATTRIBUTES), len(forms)), np.uint32)
    cdef uint32_t[:, ::1] out = table
    cdef Py_ssize_t row, size, i
    cdef uint32_t forward, backward, shape, kind, last
    cdef bint wordlike
    cdef Py_UCS4 letter
    cdef str form
    for row in range(len(forms)):
        form = forms[row]
        for letter in form:
            if letter >= 0x300:
                form = unicodedata.normalize("NFC", form)
                break
        size = len(form)
        forward = backward = shape = SEED
        last = wordlike = 0
        for i in range(size):
            letter = form[i]
            forward = extend(forward, fold(letter))
            if i < AFFIXES:
                backward = extend(backward, fold(form[size - 1 - i]))
                out[PREFIX + i, row] = forward
                out[SUFFIX + i, row] = backward
            kind = kind_of(letter)
            wordlike = wordlike or kind <= 3 or kind == 48
            if kind != last or i == 1:
                shape = extend(shape, kind)
            last = kind
        out[FORM, row] = forward
        out[SHAPE, row] = shape
        out[LENGTH, row] = min(size, 12)
        out[STOP, row] = size > 0 and not wordlike
        if size == 1:
            out[BRACKET, row] = 1 if letter in "([{«“" else 2 if letter in ")]}»”" else 0
    return dict(zip(ATTRIBUTES, table))
