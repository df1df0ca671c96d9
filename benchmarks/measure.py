"""Wall time and peak memory of a command that is held to one core."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(
    command: Sequence[str | Path],
    *,
    output: Path = Path(os.devnull),
    env: Mapping[str, str] | None = None,
) -> Cost:
    # A child's peak memory starts from its parent's, so a small process stands between them.
    figures = subprocess.check_output(
        [sys.executable, "-m", __name__, output, *command], env={**os.environ, **(env or {})}
    )
    return Cost(*map(float, figures.split()))


def _run(output: str, *command: str) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with Path(output).open("wb") as results:
        start = time.perf_counter()
        subprocess.run(command, stdout=results, check=True)
        seconds = time.perf_counter() - start
    print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)


if __name__ == "__main__":
    _run(*sys.argv[1:])
