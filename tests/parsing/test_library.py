import re
import subprocess
import sys

from parsing.learning import archive
from tests.installation import ROOT
from tests.parsing import held_out


def test_the_manuals_examples_hold_and_load_no_django(tmp_path):
    (tmp_path / "french.bosquet").write_bytes(archive.dump(held_out.model()))
    manual = (ROOT / "docs/python.md").read_text()
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.S))
    examples += '\n>>> import sys; "django" in sys.modules\nFalse\n'
    (tmp_path / "examples.txt").write_text(examples)
    command = [sys.executable, "-m", "doctest", "-v", "-o", "ELLIPSIS", "examples.txt"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) > 10
