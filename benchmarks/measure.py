"""Wall time and peak memory of a command that is held to one core."""

import os
import subprocess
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
    core = max(os.sched_getaffinity(0))
    with output.open("wb") as results:
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdout=results,
            env={**os.environ, **(env or {})},
            preexec_fn=lambda: os.sched_setaffinity(0, {core}),
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, usage.ru_maxrss / 1024)
