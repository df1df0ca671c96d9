"""Compile the Cython modules. BOSQUET_DEBUG_BUILD=1 turns bounds checks and assertions on."""

import os

from Cython.Build import cythonize
from setuptools import setup

debug = bool(os.environ.get("BOSQUET_DEBUG_BUILD"))

setup(
    ext_modules=cythonize(
        ["parsing/**/*.pyx", "treebank/**/*.pyx"],
        compiler_directives={"boundscheck": debug, "wraparound": False, "cdivision": True},
    )
)
