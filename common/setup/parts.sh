# shellcheck shell=sh disable=SC2034,SC2154 # variables are shared with base.sh and survey.sh
# What each part is called, who needs it, where it is fetched to, and how to install it by hand.

all_parts="toolkit host-compiler cxx-runtime criterion jansson libdw libpng solver-headers lapack"
all_parts="$all_parts solver-libraries curand-headers curand-libraries gdb gdbserver gnuplot patch sanitizers doxygen doxygen-theme"
course_parts="libarchive libcsv libunistring bubblewrap"
all_parts="$all_parts $course_parts"

parts_for_need() {
    case $1 in
    cuda) echo toolkit host-compiler cxx-runtime ;;
    solver) echo toolkit solver-headers lapack ;;
    gpu-solver) echo toolkit solver-headers solver-libraries ;;
    curand) echo toolkit curand-headers ;;
    gpu-curand) echo toolkit curand-headers curand-libraries ;;
    handouts) echo doxygen doxygen-theme ;;
    course) echo libarchive libcsv libunistring ;;
    criterion | jansson | libdw | libpng | gdb | gdbserver | gnuplot | patch | sanitizers | bubblewrap) echo "$1" ;;
    *) die "Unknown need '$1': use cuda, criterion, jansson, libdw, libpng, solver, gpu-solver, curand, gpu-curand, handouts, course, bubblewrap, gdb, gdbserver, gnuplot, patch or sanitizers." ;;
    esac
}

part_title() {
    case $1 in
    toolkit) echo "CUDA compiler" ;;
    host-compiler) echo "C++ compiler for nvcc" ;;
    cxx-runtime) echo "C++ runtime library" ;;
    criterion) echo "Criterion" ;;
    jansson) echo "Jansson" ;;
    solver-headers) echo "cuSOLVER and cuBLAS headers" ;;
    lapack) echo "LAPACKE and CBLAS" ;;
    solver-libraries) echo "cuSOLVER and cuBLAS libraries" ;;
    curand-headers) echo "cuRAND headers" ;;
    curand-libraries) echo "cuRAND library" ;;
    gdb | gdbserver | gnuplot | patch | libdw | libpng | libarchive | libcsv | libunistring | bubblewrap) echo "$1" ;;
    sanitizers) echo "AddressSanitizer and UBSan" ;;
    doxygen) echo "Doxygen" ;;
    doxygen-theme) echo "Doxygen's theme and KaTeX" ;;
    pip) echo "Python and pip" ;;
    certificates) echo "HTTPS certificates" ;;
    esac
}

part_folder() {
    case $1 in
    toolkit | solver-* | curand-*) echo ".deps/cuda-$pinned/$1" ;;
    host-compiler) echo "$system_deps/g++-$(wanted_gcc)" ;;
    *) echo "$system_deps/$1" ;;
    esac
}

# What to install, and the Debian or Ubuntu command where there is one.
part_advice() {
    apt="sudo apt install"
    case $1 in
    toolkit) echo "install NVIDIA's CUDA Toolkit ${CUDA_RELEASE:-12 or 13}; put its nvcc on PATH or in NVCC" ;;
    host-compiler) echo "install g++ $(wanted_gcc) or older ($apt g++-$(wanted_gcc))" ;;
    cxx-runtime) echo "install the static libraries of C and C++ ($apt g++)" ;;
    criterion) echo "install Criterion with its headers ($apt libcriterion-dev)" ;;
    jansson) echo "install Jansson with its headers ($apt libjansson-dev)" ;;
    solver-*) echo "install the CUDA Toolkit's cuSOLVER and cuBLAS (libcusolver-dev, libcublas-dev)" ;;
    curand-*) echo "install the CUDA Toolkit's cuRAND (libcurand-dev)" ;;
    lapack) echo "install LAPACKE and a BLAS with their headers ($apt liblapacke-dev)" ;;
    gdb | gdbserver | patch | bubblewrap) echo "install $1 ($apt $1)" ;;
    gnuplot) echo "install gnuplot ($apt gnuplot-nox)" ;;
    libdw | libpng | libarchive | libcsv | libunistring) echo "install $1 with its headers ($apt $1-dev)" ;;
    doxygen) echo "install Doxygen ($apt doxygen)" ;;
    doxygen-theme) echo "install doxygen-awesome-css and KaTeX ($apt doxygen-awesome-css libjs-katex)" ;;
    sanitizers) echo "install libasan and libubsan for gcc, or libclang-rt-dev for clang" ;;
    esac
}

# pinned_wheels RELEASE PART: the bytes, sha256 and requirement of each wheel for this machine.
pinned_wheels() {
    awk -v key="$1 $2 $(uname -m)" '$1 " " $2 " " $3 == key { print $4, $5, $6 }' "$setup/wheels.txt"
}

# pinned_conda_packages RELEASE PART: the same, with the path in the channel.
pinned_conda_packages() {
    case $(uname -m)/$2 in
    x86_64/* | */*-headers)
        awk -v key="$1 $2" '$1 " " $2 == key { print $3, $4, $5 }' "$setup/conda-packages.txt"
        ;;
    esac
}

# Prints why fetching cannot mend part $1, and nothing if it can.
fetch_obstacle() {
    case $1 in
    cxx-runtime)
        # It comes with the g++ that is fetched for nvcc.
        ! contains "$ready" host-compiler || echo "$CC cannot link a static program with libstdc++"
        return
        ;;
    sanitizers)
        echo "it belongs to the C compiler, $CC, and is never fetched"
        return
        ;;
    toolkit)
        if [ -n "${NVCC:-}" ]; then
            echo "NVCC=$NVCC is not a usable nvcc"
            return
        fi
        ;;
    host-compiler)
        if [ -n "${NVCC_CCBIN:-}" ]; then
            echo "nvcc cannot use NVCC_CCBIN=$NVCC_CCBIN"
            return
        elif [ -z "$nvcc" ] && has_apt; then
            return
        elif [ "$host_fault" = other ]; then
            echo "nvcc cannot compile a small kernel"
            return
        fi
        ;;
    esac
    if ! has_apt; then
        echo "fetching works only on Debian, Ubuntu and their relatives"
    elif [ -d "$(part_folder "$1")" ]; then
        echo "the copy in $(part_folder "$1") does not work: remove that folder to fetch it again"
    elif contains "toolkit solver-headers solver-libraries curand-headers curand-libraries" "$1"; then
        if ! contains "12.4 13.0" "$pinned"; then
            echo "CUDA $pinned cannot be fetched: CUDA_RELEASE may be 12.4 or 13.0"
        elif [ -z "$(pinned_wheels "$pinned" "$1")$(pinned_conda_packages "$pinned" "$1")" ]; then
            echo "CUDA $pinned cannot be fetched for $(uname -m): 13.0 can for x86_64 and aarch64, and 12.4 for x86_64"
        fi
    fi
}

# Prints what is known about why part $1 is missing, beyond "it is not installed".
part_diagnosis() {
    case $1 in
    toolkit) [ -z "$passed_over" ] || echo "Passed over:$passed_over" ;;
    host-compiler)
        if [ "$host_fault" = refused ]; then
            host=${NVCC_CCBIN:-gcc}
            echo "nvcc $nvcc_version refuses the host compiler, $host $(compiler_version "$host")."
        fi
        [ ! -f "$work/nvcc.log" ] || first_errors "$work/nvcc.log"
        ;;
    *) [ ! -d "$(part_folder "$1")" ] || first_errors "$work/$1.log" ;;
    esac
}

first_errors() {
    { grep -i error "$1" || cat "$1"; } 2>/dev/null | head -n 2 | cut -c 1-240
}
