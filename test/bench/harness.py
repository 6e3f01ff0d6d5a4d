"""What the benchmarks share. Each bench_NAME.py defines run(scratch), which yields rows."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VGAKIT_BUILD", ROOT / "build")).resolve()
VGAKIT = BUILD / "tools" / "vgakit"
SHARED = ROOT.parent / "shared"


@dataclass
class Row:
    """One line of the results. The figures carry their units."""

    job: str
    ours: str
    peer: str = ""
    target: str = ""
    met: bool | None = None


def output_of(*argv: object, cwd: Path | None = None) -> str:
    words = [str(word) for word in argv]
    return subprocess.run(words, cwd=cwd, check=True, capture_output=True, text=True).stdout


def seconds(argv: Sequence[object], runs: int = 5, cwd: Path | None = None) -> float:
    """The median wall time of a whole command, start-up included, after one warm-up run."""
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        # A pipe and not /dev/null: grep stops at the first match when it sees the latter.
        subprocess.run([str(word) for word in argv], cwd=cwd, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def ms(time_s: float) -> str:
    return f"{time_s * 1000:.3g} ms" if time_s < 0.1 else f"{time_s * 1000:.0f} ms"
