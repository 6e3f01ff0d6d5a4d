"""What the command-line tests share. Each test starts in an empty folder of its own."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VGAKIT_BUILD", ROOT / "build")).resolve()
VGAKIT = BUILD / "tools" / "vgakit"
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {', '.join(missing)}")


def run(*argv, status=0, text=True, timeout=300, **options):
    """Runs a program and asserts its exact exit status."""
    if text:
        options.setdefault("errors", "replace")
    result = subprocess.run(
        [str(word) for word in argv], capture_output=True, text=text, timeout=timeout, **options
    )
    assert result.returncode == status, f"{result.stdout[-3000:]}\n{result.stderr[-3000:]}"
    return result


def vgakit(*argv, **options):
    return run(VGAKIT, *argv, **options)


def vgakit_json(*argv, **options):
    return json.loads(vgakit(*argv, "--json", **options).stdout)


def refused(*argv, **options):
    """The message of a run that must end with exit 2 and a hint."""
    message = vgakit(*argv, status=2, **options).stderr
    assert "hint: " in message
    return message
