#!/bin/sh
# usage: kit.sh BUILD_DIR LAB OBJECT...
# Makes BUILD_DIR/kits/LAB: all that grading one submission needs, and all of the workbook that a
# student's code can see. It holds no solution, no grader's source and no work from labs/.
set -eu
. common/make/files.sh
build=$1 lab=$2 kit=$1/kits/$2
shift 2

# The folder that a program was installed into, unless that would lay open a home folder.
installation() {
    program=$(command -v -- "$1") || return 0
    for folder in "$(dirname "$program")" "$(dirname "$(realpath "$program")")"; do
        case ${HOME:-}/ in
        "${folder%/*}"/*) realpath --no-symlinks "$folder" ;;
        *) realpath --no-symlinks "${folder%/*}" ;;
        esac
    done
}

# Folders outside the system's that the compilers need.
tool_folders() {
    realpath --canonicalize-missing .deps
    eval "printf '%s\\n' $(setting "$build/toolchain.mk" NVCC_COMMAND) $CC gcc g++ make ld" |
        while IFS= read -r word; do installation "$word"; done
    installation "$(setting "$build/toolchain.mk" CUDA_BIN_DIR)/nvcc"
    # The toolkit's headers may be links into other packages.
    find "$(setting "$build/toolchain.mk" CUDA_INCLUDE_DIR)/" -type l -exec realpath --canonicalize-missing {} + |
        sed -n 's|/include/.*|/include|p'
    printf '%s\n' "${CPATH:-}" "${C_INCLUDE_PATH:-}" "${LIBRARY_PATH:-}" "${LD_LIBRARY_PATH:-}" | tr : '\n'
}

rm -rf "$kit"
mkdir -p "$kit/build/objects"
# shellcheck disable=SC2046 # a word for each header
cp --parents -t "$kit" common/*.h common/make/* common/course/job/* "labs/$lab/tasks.txt" \
    $(for given in $(listed "$lab" given); do echo "labs/$lab/$given"; done) \
    $(find "tests/$lab" -type f ! -path '*/hidden/*' \( -path '*/skeleton/*' -o -name '*_harness.cu' -o -name '*.h' -o -name '*.cuh' \))
(cd "$build/objects" && tar -c "$@") | tar -x -C "$kit/build/objects"
for suite in "$kit/build/objects/tests/$lab/"*.hidden.suite; do
    [ ! -f "$suite" ] || mv "$suite" "${suite%.hidden.suite}.sim.suite"
done
grep -v '^\(GDB\|GDBSERVER\|PATCH\|DOXYGEN\|THEME_SHARE\) ' "$build/toolchain.mk" >"$kit/build/toolchain.mk"
echo "CC := $CC" >>"$kit/build/toolchain.mk"
ln -s "$(realpath --canonicalize-missing .deps)" "$kit/.deps"
realpath --canonicalize-missing --no-symlinks "$(setting "$build/toolchain.mk" BWRAP)" | tr -d '\n' >"$kit/bwrap"
tool_folders | grep '^/.' | grep -vx '/usr\(/.*\)\?\|/s\?bin' | sort -u >"$kit/folders"
# shellcheck disable=SC2086 # CC may be several words
path=$(for tool in $CC gcc g++ make ld; do command -v -- "$tool" || :; done | sed 's|/[^/]*$|:|' | uniq | tr -d '\n')
{
    # ccache looks for the real nvcc on PATH.
    echo "PATH=$path/usr/bin:/bin:$(realpath "$(setting "$build/toolchain.mk" CUDA_BIN_DIR)")"
    # It has nowhere to write, and even so will not start without a HOME.
    printf '%s\n' CCACHE_DISABLE=1 HOME=/nonexistent
    env | grep '^\(CPATH\|C_INCLUDE_PATH\|LIBRARY_PATH\|LD_LIBRARY_PATH\)=' | sort
} >"$kit/environment"
# Two files only say where the workbook lies, which changes no grade.
(cd "$kit" && find . -type f ! -path ./bwrap ! -path ./folders -exec sha1sum {} + | LC_ALL=C sort | sha1sum) >"$kit.sum"
mv "$kit.sum" "$kit/sum"
# With one date on all of it, make finds nothing to rebuild.
find "$kit" -type f -exec touch --date=2000-01-01 {} +
