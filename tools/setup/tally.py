"""Count the cases inside Meson's tests: tally.py [--failed N] BUILD..."""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path

CHECK_SUMMARY = re.compile(r"Checks: (\d+), Failures: (\d+), Errors: (\d+)")
PYTEST_SUMMARY = re.compile(r"^\d+ \w+.* in [\d.]+s", re.MULTILINE)


def count_cases(output: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for summary in CHECK_SUMMARY.findall(output):
        checks, failures, errors = map(int, summary)
        counts.update(passed=checks - failures - errors, failed=failures + errors)
    for summary in PYTEST_SUMMARY.findall(output)[-1:]:
        for number, outcome in re.findall(r"(\d+) (passed|failed|skipped|error)", summary):
            counts["failed" if outcome == "error" else outcome] += int(number)
    return counts


def count_build(build: Path) -> Counter[str]:
    """A test that crashed before its summary is one failure, and so is a run that never began."""
    log = build / "meson-logs" / "testlog.json"
    if not log.exists():
        return Counter(failed=1)
    total: Counter[str] = Counter()
    for line in log.read_text().splitlines():
        test = json.loads(line)
        counts = count_cases(test.get("stdout", ""))
        if test["result"] != "OK":
            counts["failed"] = max(counts["failed"], 1)
        total += counts
    return total


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--failed", type=int, default=0, help="failures outside the tests")
    parser.add_argument("builds", nargs="+", type=Path)
    args = parser.parse_args()
    total = sum(map(count_build, args.builds), Counter(failed=args.failed))
    if total["skipped"]:
        print(f"{total['skipped']} skipped, for the reasons given above")
    print(f"{total['passed']} passed, {total['failed']} failed")
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
