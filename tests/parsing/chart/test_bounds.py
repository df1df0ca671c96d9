import os
import shutil
import subprocess
import sys

import pytest

from tests.installation import ROOT

BUILT = shutil.ignore_patterns(".*", "build", "__pycache__", "*.so", "*.cpp")
OUT_OF_BOUNDS = """
import numpy
from parsing.chart.spanning import best_tree
best_tree(numpy.zeros((0, 0)))
"""


@pytest.mark.long
def test_the_chart_and_the_models_stay_within_their_arrays(tmp_path):
    copy = shutil.copytree(ROOT, tmp_path / "copy", ignore=BUILT)
    env = os.environ | {"BOSQUET_DEBUG_BUILD": "1", "PYTHONPATH": str(copy)}

    def run(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=copy, env=env, capture_output=True, text=True)

    assert (build := run("setup.py", "build_ext", "--inplace")).returncode == 0, build.stderr
    assert "IndexError" in run("-c", OUT_OF_BOUNDS).stderr
    # A kernel cannot raise, so it only reports an index that is out of bounds.
    strictly = "-W", "error::pytest.PytestUnraisableExceptionWarning"
    tests = "tests/parsing/chart/test_against_brute_force.py", "tests/parsing/test_parser.py"
    assert (done := run("-m", "pytest", *strictly, *tests)).returncode == 0, done.stdout
