# shellcheck shell=sh disable=SC2034,SC2154 # variables are shared with the scripts that source this
# Tries every part by building with it, and works out the flags that the build needs.
#
# The flags name the folders under .deps/ whether or not they exist yet, so that fetching one more
# part changes no flag and forces no rebuild.

compiler_version() {
    "$@" -dumpfullversion -dumpversion 2>/dev/null || echo unknown
}

# Run paths are absolute, so that a program can start in any folder.
library_flags() {
    printf ' -L%s -Xlinker -rpath -Xlinker %s' "$(quoted "$1")" \
        "$(quoted "$(realpath --canonicalize-missing "$1")")"
}

# Unlike the linker's default RUNPATH, an RPATH also serves the libraries that libraries need.
inherited_rpath=-Wl,--disable-new-dtags

set_deps_flags() {
    deps_cppflags='' deps_ldflags=$inherited_rpath
    for part in criterion jansson libdw libpng lapack libarchive libcsv libunistring; do
        deps_cppflags="$deps_cppflags -isystem $(part_folder $part)/include"
        deps_ldflags="$deps_ldflags$(library_flags "$(part_folder $part)/lib")"
    done
    # The linker searches LIBRARY_PATH but the loader does not. NVIDIA's stubs are for linking only.
    deps_ldflags=$deps_ldflags$(printf '%s\n' "${LIBRARY_PATH:-}" | tr : '\n' |
        while IFS= read -r folder; do
            case $folder in '' | */stubs | */stubs/) ;; *) library_flags "$folder" ;; esac
        done)
}

set_cuda_flags() {
    cuda_cppflags='' cuda_ldflags=$inherited_rpath
    [ -n "$nvcc" ] || return 0
    # Naming the system's own folders would reorder the search, which breaks #include_next.
    [ "$cuda_include" = /usr/include ] || cuda_cppflags="-isystem $(quoted "$cuda_include")"
    case $cuda_lib in
    /usr/lib | /usr/lib64 | /usr/lib/*-linux-gnu) ;;
    *) cuda_ldflags="$cuda_ldflags$(library_flags "$cuda_lib")" ;;
    esac
    for part in curand-headers solver-headers; do
        cuda_cppflags="$cuda_cppflags -isystem $(part_folder $part)/include"
    done
    for part in solver-libraries curand-libraries; do
        cuda_ldflags="$cuda_ldflags$(library_flags "$(part_folder $part)/lib")"
    done
}

# builds HEADERS STATEMENT FLAGS: whether such a program links, and finds its libraries to run.
builds() {
    for header in $1; do echo "#include <$header>"; done >"$work/probe.c"
    echo "int main(void) { $2; }" >>"$work/probe.c"
    eval "$CC \"\$work/probe.c\" -o \"\$work/probe\" $3" || return
    ! ldd "$work/probe" 2>&1 | grep 'not found'
}

# choose_libraries HEADERS STATEMENT FLAGS CHOICE...: sets $libraries to the first that builds, or
# fails and sets it to the first of all.
choose_libraries() {
    headers=$1 statement=$2 flags=$3 first=$4
    shift 3
    for libraries; do
        if builds "$headers" "$statement" "$flags $libraries"; then return; fi
    done
    libraries=$first
    return 1
}

has_theme() {
    ls "$theme_share/doxygen-awesome-css/doxygen-awesome.css" "$theme_share/javascript/katex/katex.min.js"
}

works() {
    deps="$deps_cppflags $deps_ldflags"
    case $1 in
    toolkit) [ -n "$nvcc" ] ;;
    host-compiler)
        if [ -n "$nvcc" ]; then
            find_host_compiler
        else
            host_cxx='' host_fault=absent
            have "${NVCC_CCBIN:-g++}"
        fi
        ;;
    cxx-runtime)
        # $CC finds libstdc++ only if the g++ of its own version is installed.
        archive=$(realpath --relative-base=. "$("${host_cxx:-g++}" -print-file-name=libstdc++.a)")
        choose_libraries '' 'void __cxa_rethrow(void); __cxa_rethrow()' -static \
            -lstdc++ "$(quoted "$archive")" && cxx_runtime_libs=$libraries
        ;;
    criterion) builds criterion/criterion.h 'criterion_initialize()' "$deps -lcriterion" ;;
    jansson) builds jansson.h 'json_object()' "$deps -ljansson" ;;
    libdw) builds elfutils/libdwfl.h 'dwfl_end(0)' "$deps -ldw" ;;
    libpng) builds png.h 'png_image_free(0)' "$deps -lpng16" ;;
    libarchive) builds archive.h 'archive_read_new()' "$deps -larchive" ;;
    libcsv) builds csv.h 'csv_free(0)' "$deps -lcsv" ;;
    libunistring) builds unistr.h 'return !u8_check(0, 0)' "$deps -lunistring" ;;
    bubblewrap)
        bwrap=$(command -v bwrap) || bwrap=$(part_folder bubblewrap)/bin/bwrap
        "$bwrap" --version
        ;;
    lapack)
        choose_libraries 'lapacke.h cblas.h' \
            'void *volatile used[] = {LAPACKE_spotrf_work, cblas_sgemm}' "$deps" \
            "$lapack_libs" '-llapacke -lopenblas' -lopenblas '-llapacke -lcblas' &&
            lapack_libs=$libraries
        ;;
    curand-headers) builds curand.h '' "$cuda_cppflags" ;;
    curand-libraries) builds curand.h 'curandDestroyGenerator(0)' "$cuda_cppflags $cuda_ldflags -lcurand" ;;
    solver-headers)
        # Another toolkit's headers may lie where the compiler looks anyway.
        builds 'cusolverDn.h cublas_v2.h' "
#if defined CUBLAS_VER_MAJOR && CUBLAS_VER_MAJOR != ${pinned%.*}
#error these are the headers of another release of CUDA
#endif
" "$cuda_cppflags"
        ;;
    solver-libraries)
        builds 'cusolverDn.h cublas_v2.h' 'cusolverDnCreate(0); cublasCreate(0)' \
            "$cuda_cppflags $cuda_ldflags -lcusolver -lcublas"
        ;;
    gdb)
        have gdb || gdb=$(part_folder gdb)/bin/gdb
        "$gdb" --version
        ;;
    gdbserver)
        have gdbserver || gdbserver=$(part_folder gdbserver)/bin/gdbserver
        "$gdbserver" --version
        ;;
    gnuplot)
        have gnuplot || gnuplot=$(part_folder gnuplot)/bin/gnuplot-nox
        "$gnuplot" --default-settings -e 'set terminal svg; plot x' | grep '</svg>'
        ;;
    patch)
        have patch || patch=$(part_folder patch)/bin/patch
        "$patch" --version
        ;;
    doxygen)
        have doxygen || doxygen=$(part_folder doxygen)/bin/doxygen
        "$doxygen" --version
        ;;
    doxygen-theme) has_theme || { theme_share=$(part_folder doxygen-theme)/share && has_theme; } ;;
    sanitizers) builds '' '' -fsanitize=address,undefined ;;
    esac
}

# Sets $ready to the parts that work. What each attempt printed is left in $work/PART.log.
survey() {
    # On a full disk, every part would seem broken.
    has_room "$work" || exit 1
    has_room "${TMPDIR:-/tmp}" || die "The compilers cannot write in ${TMPDIR:-/tmp}. Make room there, or set TMPDIR."
    builds stdio.h '' '' >"$work/cc.log" 2>&1 ||
        die "The C compiler, $CC, cannot build a program: $(first_errors "$work/cc.log")" \
            "Install gcc and the C library's headers (sudo apt install gcc libc6-dev)."
    find_toolkit
    set_deps_flags
    set_cuda_flags
    ready='' gdb=gdb gdbserver=gdbserver cxx_runtime_libs=-lstdc++ lapack_libs='-llapacke -llapack -lblas'
    gnuplot=gnuplot patch=patch doxygen=doxygen theme_share=/usr/share
    for part in $all_parts; do
        if works "$part" >"$work/$part.log" 2>&1; then ready="$ready $part"; fi
    done
    cuda_gdb=$(command -v "$cuda_bin/cuda-gdb" || command -v cuda-gdb || :)
}
