import shutil
import subprocess
import sys

import pytest

from benchmarks import paper
from tests.installation import ROOT
from tests.parsing.experiments.runs import report


def test_publishing_rewrites_only_the_marked_section(tmp_path):
    page = shutil.copy(paper.DOCS / "evaluation.md", tmp_path / "evaluation.md")
    before = page.read_text().partition(paper.START)[0]
    page.write_text(f"{page.read_text()}\nThe end.\n")
    paper.publish({"Stale": report()}, tmp_path)
    paper.publish({"Demo": report(), "Again": report()}, tmp_path)

    text = page.read_text()
    assert text.startswith(before)
    assert text.endswith("\nThe end.\n")
    assert "Stale" not in text
    accuracy = report()["table1"]["memm"]["label_accuracy"]["all"]
    assert f"| Demo | MEMM's first label | {accuracy:.2f} |" in text
    assert "| Paper | MEMM's first label | 84.7 |" in text
    assert ">Again</text>" in (tmp_path / paper.PLOT).read_text()


@pytest.mark.long
def test_a_trial_prints_tables_and_leaves_the_docs_alone(corpora):
    before = (paper.DOCS / "evaluation.md").read_text()
    command = [sys.executable, "-m", "benchmarks.paper", "--sentences", "40", "--folds", "2"]
    output = subprocess.check_output(command, cwd=ROOT, text=True)
    assert "| Latin Perseus | 40 |" in output
    assert (paper.DOCS / "evaluation.md").read_text() == before
