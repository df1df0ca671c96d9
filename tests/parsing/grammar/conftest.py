import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from tests.installation import ROOT


class Run(NamedTuple):
    status: int
    stdout: str
    stderr: str
    cpu_seconds: float
    peak_bytes: int

    def column(self, number):
        """Of each analysis, as one string."""
        blocks = (block.splitlines() for block in self.stdout.split("\n\n") if block)
        rows = ([line.split("\t") for line in block if line[0] != "#"] for block in blocks)
        return [" ".join(row[number] for row in block) for block in rows]

    @property
    def heads(self):
        return self.column(6)

    @property
    def labels(self):
        return self.column(7)


@pytest.fixture
def grammar_parse(tmp_path):
    """Run `grammar parse` in a process of its own, on a grammar given as text or bytes."""

    def run(grammar, sentence, *options):
        file, out, err = (tmp_path / name for name in ("test.cdg", "out", "err"))
        file.write_bytes(grammar if isinstance(grammar, bytes) else grammar.encode())
        command = [sys.executable, ROOT / "manage.py", "grammar", "parse", file, sentence, *options]
        env = os.environ | {"BOSQUET_HOME": str(tmp_path / "home")}
        env.pop("DJANGO_SETTINGS_MODULE", None)
        with out.open("wb") as stdout, err.open("wb") as stderr:
            process = subprocess.Popen(command, stdout=stdout, stderr=stderr, env=env)
            _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        printed, told = (path.read_text(encoding="utf-8") for path in (out, err))
        assert "Traceback" not in told, told
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(process.returncode, printed, told, usage.ru_utime + usage.ru_stime, peak)

    return run
