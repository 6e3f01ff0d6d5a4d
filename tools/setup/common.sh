# shellcheck shell=sh
# What the setup commands share. They change to the top of the checkout, then read this file.

build=${VGAKIT_BUILD:-$PWD/build}

say() {
    printf '\n==> %s\n' "$*"
}

# llvm PROGRAM: release 22 by Debian's name for it, or else the system's one release.
llvm() {
    command -v "$1-22" || echo "$1"
}

# packages COLUMN PURPOSE...: one system's names for those purposes, on one line.
packages() {
    column=$1
    shift
    awk -v column="$column" -v purposes=" $* " \
        'index(purposes, " " $1 " ") && $column != "-" { printf " %s", $column }' \
        tools/setup/packages.txt
}

name_packages() {
    say "This system has no apt-get, so nothing is installed for you. The packages are:"
    echo "Debian, Ubuntu: apt-get install$(packages 2 "$@")"
    echo "Fedora:         dnf install$(packages 3 "$@")"
    echo "Arch:           pacman -S$(packages 4 "$@")"
    echo "macOS:          brew install$(packages 5 "$@")"
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo here. Install those packages as root, then run this again." >&2
        exit 2
    fi
}

is_installed() {
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# install_packages PURPOSE...: installs those that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        name_packages "$@"
        return
    fi
    missing=
    for package in $(packages 2 "$@"); do
        is_installed "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    say "Installing with apt-get:$missing"
    apt_get update || echo "Some package lists could not be updated. Trying with the old ones."
    set --
    for package in $missing; do
        if LC_ALL=C apt-cache policy "$package" | grep -q 'Candidate: [^(]'; then
            set -- "$@" "$package"
        else
            echo "This release has no $package. Going on without it."
        fi
    done
    # A CI machine is thrown away, so dpkg need not wait for the disk after each file.
    [ -z "${CI-}" ] || set -- -o Dpkg::Options::=--force-unsafe-io "$@"
    apt_get install -y --no-install-recommends -o Dpkg::Use-Pty=0 "$@" >/dev/null
}

# install_from_conda PACKAGE LEAST_VERSION: puts it in $build/PACKAGE, where micromamba is at hand.
install_from_conda() {
    if command -v micromamba >/dev/null && [ ! -d "$build/$1/bin" ]; then
        say "Installing with micromamba, in $build/$1: $1"
        micromamba create -q -y -p "$build/$1" -c conda-forge "$1>=$2" || echo "Going on without it."
    fi
}

# configure [MESON OPTION]...: sets up $build, or looks again for what has been installed since.
configure() {
    if meson --version | grep -q '^0\.'; then
        echo "This needs Meson 1.0 or later: run 'pipx install meson', then run this again." >&2
        exit 2
    fi
    if [ -f "$build/build.ninja" ]; then
        set -- --reconfigure "$@"
    fi
    meson setup "$@" "$build"
}
