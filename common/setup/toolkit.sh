# shellcheck shell=sh disable=SC2034,SC2154 # variables are shared with base.sh and survey.sh
# Finds a CUDA toolkit, and a host compiler that its nvcc accepts.

# Every place where nvcc may be, best first, one a line.
installed_nvccs() {
    if [ -n "${NVCC:-}" ]; then
        command -v "$NVCC" || :
        return
    fi
    command -v nvcc || :
    if [ -n "${CUDA_HOME:-}" ]; then
        printf '%s\n' "$CUDA_HOME/bin/nvcc"
    else
        printf '%s\n' /usr/local/cuda/bin/nvcc /usr/local/cuda-*/bin/nvcc /opt/cuda/bin/nvcc
    fi
}

# first_folder_with FILE FOLDER...
first_folder_with() {
    file=$1
    shift
    for folder; do
        if [ -f "$folder/$file" ]; then
            realpath --no-symlinks --relative-base=. "$folder"
            return
        fi
    done
    return 1
}

# The folder of the compiler that the command $1 runs, which may be a script or ccache. nvcc tells
# it only once it has a g++.
compilers_folder() {
    told=$("$1" --dryrun -E any.cu 2>&1 | sed -n 's/^#\$ _HERE_=//p')
    folder=${told:-$(dirname "$1")}
    if [ -L "$folder" ]; then realpath "$folder"; else printf '%s\n' "$folder"; fi
}

# Sets $cuda_bin, $cuda_include and $cuda_lib for the nvcc at $1, or names a missing file in
# $lacking. The layouts are NVIDIA's, conda's and Debian's, whose headers are beside its script.
locate_toolkit_files() {
    cuda_bin=$(compilers_folder "$1")
    lacking=cuda_runtime_api.h
    cuda_include=$(first_folder_with $lacking "$cuda_bin/../include" "$cuda_bin"/../targets/*/include \
        "$(dirname "$(realpath "$1")")/../include") || return
    for lacking in cuda/atomic cub/cub.cuh; do
        first_folder_with $lacking "$cuda_include" "$cuda_include/cccl" >/dev/null || return
    done
    top=$(dirname "$cuda_include")
    lacking=libcudart_static.a
    cuda_lib=$(first_folder_with $lacking "$top/lib64" "$top/lib" "$top"/lib/*-linux-gnu \
        "$(dirname "$($CC -print-file-name=$lacking)")")
}

# Takes the nvcc at $1 if it will do, and otherwise adds the reason to $passed_over.
try_nvcc() {
    [ -x "$1" ] || return 1
    # nvcc looks for its files beside the name it was called by, so it fails through a link.
    if [ -L "$1" ] && [ "$(basename "$(realpath "$1")")" = nvcc ]; then
        set -- "$(realpath "$1")"
    fi
    found=$("$1" --version 2>/dev/null | sed -n 's/.*release [0-9.]*, V\([0-9.]*\).*/\1/p')
    if [ -z "$found" ]; then
        reason="does not run"
    elif ! contains "12 13" "${found%%.*}"; then
        reason="is CUDA ${found%.*}, not 12 or 13"
    elif [ "${CUDA_RELEASE:-${found%.*}}" != "${found%.*}" ]; then
        reason="is CUDA ${found%.*}, and CUDA_RELEASE asks for $CUDA_RELEASE"
    elif ! locate_toolkit_files "$1"; then
        reason="comes without $lacking"
    else
        nvcc=$1 nvcc_version=$found
        return
    fi
    contains "$passed_over" "$1" || passed_over="$passed_over $1 $reason."
    return 1
}

# Sets $nvcc (empty if there is none), and $pinned: the release of CUDA from which the toolkit,
# or what it lacks, would be fetched.
find_toolkit() {
    nvcc='' nvcc_version='' passed_over=''
    installed_nvccs >"$work/nvccs"
    while IFS= read -r candidate; do
        if try_nvcc "$candidate" </dev/null; then break; fi
    done <"$work/nvccs"
    if [ -z "$nvcc" ]; then
        cuda_bin='' cuda_include='' cuda_lib=''
        pinned=${CUDA_RELEASE:-$(version_for_gpu)}
        [ -z "${NVCC:-}" ] || return 0
        for version in "$pinned" ${CUDA_RELEASE:-13.0 12.4}; do
            if try_nvcc ".deps/cuda-$version/toolkit/bin/nvcc"; then break; fi
        done
    fi
    case $nvcc_version in
    12.*) pinned=12.4 ;;
    13.*) pinned=13.0 ;;
    esac
}

# Whether nvcc compiles a kernel with the host compiler $1; an empty $1 leaves the choice to nvcc.
nvcc_accepts() {
    echo '__global__ void fill(float *cell) { *cell = 1; }' >"$work/kernel.cu"
    "$nvcc" ${1:+-ccbin "$1"} -c "$work/kernel.cu" -o "$work/kernel.o" >"$work/nvcc.log" 2>&1
}

# Sets $host_cxx. On failure $host_fault is "absent", "refused" or "other".
find_host_compiler() {
    host_cxx=${NVCC_CCBIN:-} host_fault=''
    if nvcc_accepts "$host_cxx"; then return; fi
    if grep -q 'unsupported .* version' "$work/nvcc.log"; then
        host_fault=refused
    elif ! echo | "${host_cxx:-gcc}" -x c++ -E - >/dev/null 2>&1; then
        host_fault=absent
    else
        host_fault=other
    fi
    [ -z "$host_cxx" ] || return 1
    for candidate in g++ $(seq -f g++-%g 20 -1 7) "$(part_folder host-compiler)/bin/g++"; do
        if have "$candidate" && nvcc_accepts "$candidate"; then
            host_cxx=$candidate
            return
        fi
    done
    return 1
}

# The major version of the g++ to fetch: the system's own, unless this toolkit refuses it.
wanted_gcc() {
    {
        gcc -dumpversion 2>/dev/null | cut -d. -f1
        sed -n 's/^#if __GNUC__ > \([0-9]*\).*/\1/p' "$cuda_include/crt/host_config.h" 2>/dev/null
    } | sort -n | head -n 1
}
