#!/bin/sh
# usage: ensure.sh OUTFILE NEED...
# Makes sure that every NEED (see parts.sh) works, fetching what is missing unless FETCH=no, and
# writes the build's commands and flags to the make fragment OUTFILE. Silent when all is there.
set -eu
. common/setup/base.sh
. common/setup/parts.sh
. common/setup/driver.sh
. common/setup/toolkit.sh
. common/setup/survey.sh

# Changes whenever a survey might come out differently, and is far cheaper than one.
fingerprint() {
    {
        printf '%s\n' "$PWD" "$CC" "$PATH" "${NVCC:-}" "${NVCC_CCBIN:-}" "${CUDA_RELEASE:-}" \
            "${CPATH:-}" "${C_INCLUDE_PATH:-}" "${LIBRARY_PATH:-}" "${LD_LIBRARY_PATH:-}"
        {
            installed_nvccs
            for tool in $CC gcc g++ gdb gdbserver gnuplot patch doxygen bwrap "${NVCC_CCBIN:-}"; do command -v -- "$tool" || :; done
            printf '%s\n' .deps/*/*/* "$setup"/* /var/lib/dpkg/status /etc/ld.so.cache
        } | xargs -d '\n' stat --dereference --format '%n %i %s %y' 2>/dev/null || :
    } | cksum
}

# The compiler behind a script can change while the script stays as it is. And a run that is killed
# between writing the fragment and the state must not leave a pair that seems to agree.
results_stamp() {
    cksum <"$outfile"
    stat --dereference --format '%i %s %y' "$cuda_bin/nvcc" 2>/dev/null || :
}

# Sets $missing, and fails if nothing is.
find_missing() {
    missing=''
    for part in $all_parts; do
        if contains "$wanted" "$part" && ! contains "$ready" "$part"; then
            missing="$missing $part"
        fi
    done
    [ -n "$missing" ]
}

give_up() {
    say "$1" "The workbook still needs:"
    for part in $missing; do
        say "  $(part_title "$part"): $(part_advice "$part")"
        part_diagnosis "$part" | sed 's/^/      /' >&2
    done
    die "'make doctor' shows what was found."
}

fetch_missing() {
    for part in $missing; do
        obstacle=$(fetch_obstacle "$part")
        [ -n "$obstacle" ] || continue
        # A make with another build folder may have fetched the part since the survey.
        [ "$surveyed" = "$(fingerprint)" ] || return 0
        give_up "$(part_title "$part"): $obstacle."
    done
    [ "${FETCH:-yes}" = yes ] || give_up "Something is missing, and FETCH=no turns fetching off."
    set --
    for part in $missing; do
        case $part in
        cxx-runtime) continue ;;
        host-compiler) [ -n "$nvcc" ] || continue ;; # only nvcc can say which g++ will do
        esac
        set -- "$@" "$(part_folder "$part")"
    done
    if sh $setup/fetch.sh "$@"; then return; fi
    survey
    if find_missing; then give_up "Fetching failed. Check the network and the free disk space, or install by hand."; fi
}

define() {
    printf '%s := %s\n' "$1" "${2# }" | sed 's/\$/$$/g; s/#/\\#/g'
}

make_fragment() {
    echo "# Written by $setup/ensure.sh."
    define NVCC_COMMAND "${nvcc:+$(quoted "$nvcc")}${host_cxx:+ -ccbin $(quoted "$host_cxx")}"
    define CUDA_BIN_DIR "$cuda_bin"
    define CUDA_CPPFLAGS "$cuda_cppflags"
    define CUDA_INCLUDE_DIR "$cuda_include"
    define CUDA_LDFLAGS "$cuda_ldflags"
    define DEPS_CPPFLAGS "$deps_cppflags"
    define DEPS_LDFLAGS "$deps_ldflags"
    define LAPACK_LIBS "$lapack_libs"
    define CXX_RUNTIME_LIBS "$cxx_runtime_libs"
    define GDB "$gdb"
    define GDBSERVER "$gdbserver"
    define GNUPLOT "$gnuplot"
    define BWRAP "$bwrap"
    define PATCH "$patch"
    define DOXYGEN "$doxygen"
    define THEME_SHARE "$theme_share"
    define CUDA_GDB "${cuda_gdb:+$(quoted "$cuda_gdb")}"
    # shellcheck disable=SC2086 # CC may be several words
    compilers=cc-$(compiler_version $CC)_cxx-$(compiler_version "${host_cxx:-gcc}")
    define TOOLCHAIN_ID "nvcc-${nvcc_version:-none}_$compilers"
}

save_results() {
    make_fragment >"$work/fragment"
    cmp -s "$work/fragment" "$outfile" || mv "$work/fragment" "$outfile"
    printf '%s\n' "surveyed='$surveyed' stamp='$(results_stamp)' ready='$ready'" \
        "nvcc=$(quoted "$nvcc") nvcc_version=$nvcc_version cuda_bin=$(quoted "$cuda_bin")" >"$work/state"
    mv "$work/state" "$cache/state"
}

[ $# -ge 1 ] || die "usage: $0 OUTFILE NEED..."
contains "yes no" "${FETCH:-yes}" || die "FETCH must be yes or no, not '$FETCH'."
outfile=$1 cache=$1.cache wanted='' surveyed='' stamp='' cuda_bin=''
shift
for need; do wanted="$wanted $(parts_for_need "$need")"; done

# shellcheck disable=SC1091
if [ -f "$outfile" ] && [ -f "$cache/state" ]; then . "$cache/state"; fi
if [ "$surveyed" = "$(fingerprint)" ] && [ "$stamp" = "$(results_stamp)" ] && ! find_missing; then exit 0; fi

mkdir -p "$cache"
# Otherwise an older survey could overwrite a newer one's results.
take_turn "$cache/lock"
rm -rf "$cache"/ensure.* # left by a run that was killed
make_work_folder "$cache/ensure"
# Each round fetches at least one folder, and fetch_obstacle lets none be fetched twice.
while
    surveyed=$(fingerprint)
    survey
    find_missing
do fetch_missing; done
save_results
