# shellcheck shell=bash disable=SC2034 # the scripts that source this file use the variables
# What the parts of build-aux/windows share.
set -euo pipefail
umask 022

parts=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
checkout=$(realpath "$parts/../..")
work=$(realpath -m "${GPSS_WINDOWS_WORK:-$checkout/build-windows}")
prefix=$work/prefix
host=x86_64-w64-mingw32
version=$(sed -n "s/^  version: '\(.*\)',/\1/p" "$checkout/meson.build")
release=gpss-workbench-$version-windows-x86_64

export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig:$prefix/share/pkgconfig
unset PKG_CONFIG_PATH CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS

fail() {
    echo "$*" >&2
    exit 1
}

# Copies standard input to a file, but leaves the file's time alone if nothing changes.
write_if_changed() {
    cat >"$1.new"
    if cmp -s "$1.new" "$1"; then rm "$1.new"; else mv "$1.new" "$1"; fi
}

# describe NAME VERSION CFLAGS LIBS: tells pkg-config of a library that does not do so itself.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: %s\nLibs: %s\n' "$1" "$1" "$2" \
        "-I$prefix/include $3" "-L$prefix/lib $4" | write_if_changed "$prefix/lib/pkgconfig/$1.pc"
}

# shellcheck source=build-aux/windows-parts/recipes.sh
. "$parts/recipes.sh"
