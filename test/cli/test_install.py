import re
from pathlib import Path

import pytest
from installed import STRICT, copy_examples
from support import ROOT, needs, run

pytestmark = pytest.mark.outside

HEADERS = sorted(path.name for path in (ROOT / "lib/include/vgakit").iterdir())
LANGUAGES = [
    *(pytest.param("cc", "c", f"-std={name}", id=name) for name in ("c11", "c23")),
    *(
        pytest.param("c++", "cpp", f"-std={name}", id=name, marks=needs("c++"))
        for name in ("c++11", "c++23")
    ),
]

# What a C compiler may call on its own, and the string functions that every firmware's libc has.
FREESTANDING = re.compile(
    r"mem(cpy|move|set|cmp|chr)|str(len|cmp|ncmp|chr|spn|cspn)|__(mem|str)\w+_chk"
    r"|__stack_chk_\w+|_GLOBAL_OFFSET_TABLE_|__cpu_model"
    r"|__aeabi_\w+|__gnu_thumb1_\w+|__[a-z]+[sdt]i\d"
)


def symbols(*argv, nm="nm"):
    """Each global symbol's name and nm's letter for its kind."""
    lines = run(nm, "--extern-only", "--portability", *argv).stdout.splitlines()
    return [tuple(line.split()[:2]) for line in lines if line and not line.endswith(":")]


def imports(archive, nm="nm"):
    found = symbols(archive, nm=nm)
    defined = {name for name, kind in found if kind != "U"}
    assert "vgk_beam_tick" in defined
    return {name for name, _ in found} - defined


@pytest.mark.parametrize("compiler, extension, standard", LANGUAGES)
def test_each_header_compiles_alone(package, compiler, extension, standard):
    sources = [Path(f"{header}.{extension}") for header in HEADERS]
    for header, source in zip(HEADERS, sources):
        source.write_text(f"#include <vgakit/{header}>\n" * 2 + "int not_empty;\n")
    flags = package.flags("--cflags", "vgakit")
    run(compiler, standard, *STRICT, "-pedantic", "-fsyntax-only", *flags, *sources)


def test_shared_libraries_export_what_the_headers_declare(package):
    text = "".join((package.prefix / "include/vgakit" / name).read_text() for name in HEADERS)
    text = re.sub(r"(?s)/\*.*?\*/|(?m:^#.*?$)", "", text)
    declared = set(re.findall(r"VGK_API\b[^;(\[]*?(\w+)\s*[;(\[]", text))
    libraries = [package.libdir / "libvgakit.so", package.libdir / "libvgakit-core.so"]
    exported = [name for name, _ in symbols("--dynamic", "--defined-only", *libraries)]
    assert sorted(exported) == sorted(declared)
    assert all(name.startswith("vgk_") for name in exported)


def test_static_libraries_define_only_our_names(package):
    found = symbols("--defined-only", *package.libdir.glob("*.a"))
    assert ("vgk_monitor_new", "T") in found and ("vgk_mode_find", "T") in found
    assert [name for name, _ in found if not name.startswith("vgk_")] == []


def test_the_library_never_exits_or_prints_by_itself(package):
    used = {name.split("@")[0] for name, _ in symbols("-Du", package.libdir / "libvgakit.so")}
    assert "calloc" in used
    assert not used & {"exit", "abort", "printf", "puts", "perror", "stderr", "system", "popen"}


def test_the_core_needs_no_heap_stdio_or_libm(package):
    needed = imports(package.libdir / "libvgakit-core.a")
    assert [name for name in needed if not FREESTANDING.fullmatch(name)] == []


@needs("arm-none-eabi-gcc")
def test_the_core_builds_for_a_cortex_m0():
    cross = ROOT / "tools/setup/cortex-m0.ini"
    run("meson", "setup", "m0", ROOT, "--cross-file", cross, "-Dcore_only=true", "-Dwerror=true")
    run("ninja", "-C", "m0")
    core = "m0/lib/libvgakit-core.a"
    needed = imports(core, nm="arm-none-eabi-nm")
    assert [name for name in needed if not FREESTANDING.fullmatch(name)] == []
    _, data, bss = run("arm-none-eabi-size", "--totals", core).stdout.splitlines()[-1].split()[:3]
    assert (data, bss) == ("0", "0")


@pytest.mark.parametrize("compiler, extension, standard", LANGUAGES)
def test_a_program_uses_the_core_alone(package, compiler, extension, standard):
    copy_examples()
    source = Path("meson/beam.c").rename(f"beam.{extension}")
    flags = package.flags("--cflags", "--libs", "vgakit-core")
    assert [flag for flag in flags if flag.startswith("-l")] == ["-lvgakit-core"]
    run(compiler, standard, *STRICT, source, "-o", "beam", *flags)
    assert "hsync falls at column 656\n" in package.run("./beam").stdout


@pytest.mark.parametrize("compiler, extension, standard", LANGUAGES)
def test_a_program_links_statically(package, compiler, extension, standard):
    copy_examples()
    source = Path("cmake/judge.c").rename(f"judge.{extension}")
    flags = package.flags("--cflags", "--libs", "--static", "vgakit")
    flags = [re.sub(r"^-l(vgakit.*)", rf"{package.libdir}/lib\1.a", flag) for flag in flags]
    run(compiler, source, "-o", "judge", *flags)
    assert "libvgakit" not in run("readelf", "--dynamic", "judge").stdout
    assert "h-total" in run("./judge").stdout


def test_the_package_has_the_version_of_the_project(package):
    version = package.run("vgakit", "--version").stdout.split()[1]
    assert package.flags("--modversion", "vgakit", "vgakit-core") == [version, version]
    assert (ROOT / "debian/changelog").read_text().startswith(f"vgakit ({version})")
