"""Runs the benchmarks, all or the named ones, and prints their results as Markdown tables."""

import importlib
import sys
import tempfile
from pathlib import Path


def print_benchmark(name: str) -> None:
    module = importlib.import_module(f"bench_{name}")
    print(f"\n### {name}\n\n{module.__doc__.strip()}\n")
    print("| job | vgakit | beside | target | met |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for row in module.run(Path(scratch)):
            met = {None: "", True: "yes", False: "**no**"}[row.met]
            print(f"| {row.job} | {row.ours} | {row.peer} | {row.target} | {met} |", flush=True)


if __name__ == "__main__":
    found = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
    for wanted in sys.argv[1:] or sorted(found):
        print_benchmark(wanted)
