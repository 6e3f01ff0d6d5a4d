"""The package as `meson install` lays it out, for the tests that use it as its users do."""

import os
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from support import BUILD, ROOT, run

STRICT = ["-Wall", "-Wextra", "-Werror"]


@dataclass
class Package:
    prefix: Path
    libdir: Path
    env: dict

    def run(self, *argv, **options):
        return run(*argv, env=self.env, **options)

    def flags(self, *argv):
        return shlex.split(self.run("pkg-config", *argv).stdout)


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", stage)
    prefix = next(stage.rglob("bin/vgakit")).parents[1]
    pkgconfig = next(stage.rglob("vgakit.pc")).parent
    for file in pkgconfig.iterdir():
        file.write_text(re.sub(r"(?m)^prefix=.*", f"prefix={prefix}", file.read_text()))
    env = os.environ | {
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "PKG_CONFIG_PATH": str(pkgconfig),
        "LD_LIBRARY_PATH": str(pkgconfig.parent),
        "XDG_CACHE_HOME": str(stage / "cache"),
    }
    return Package(prefix, pkgconfig.parent, env)


def copy_examples():
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
