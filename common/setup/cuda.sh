# shellcheck shell=sh disable=SC2154 # variables are shared with fetch.sh
# Stages a part of the CUDA toolkit as one flat tree, whether it comes in wheels or from conda-forge.

# conda's own profile expects two trees that are joined with links.
write_nvcc_profile() {
    cat >"$stage/bin/nvcc.profile" <<'EOF'
TOP = $(_HERE_)/..
CICC_PATH = $(TOP)/nvvm/bin
NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
PATH += $(CICC_PATH):$(_HERE_):
INCLUDES += "-I$(TOP)/include" $(_SPACE_)
SYSTEM_INCLUDES += "-isystem" "$(TOP)/include/cccl" $(_SPACE_)
LIBRARIES =+ $(_SPACE_) "-L$(TOP)/lib"
EOF
}

# glibc 2.41 added sinpi and cospi, and 2.42 rsqrt, as noexcept. Where CUDA declares them without,
# no .cu file compiles. Later toolkits mend this in the same way.
agree_with_new_glibc() {
    declaration='^extern __DEVICE_FUNCTIONS_DECL__ .*'
    header=$stage/include/crt/math_functions.h
    {
        echo '#include <features.h>'
        for minor in 41 42; do
            printf '%s\n' "#if __GLIBC_PREREQ(2, $minor)" "#define __THROW_SINCE_2_$minor __THROW" \
                '#else' "#define __THROW_SINCE_2_$minor" '#endif'
        done
        sed -E -e "/$declaration (sin|cos)pif?\([a-z]+ x\);/s/;/ __THROW_SINCE_2_41;/" \
            -e "/$declaration rsqrtf?\([a-z]+ x\);/s/;/ __THROW_SINCE_2_42;/" "$header"
    } >"$work/header"
    mv "$work/header" "$header"
}

# Unpacks the part into $tree. Wheels are preferred, since they need the more common client and
# exist for Arm. There are none of CUDA 12's nvcc, and those with headers hold the libraries too.
unpack_cuda_part() {
    version=${destination%/*} version=${version#.deps/cuda-}
    wheels=$(pinned_wheels "$version" "$part")
    pinned_conda_packages "$version" "$part" >"$work/pins"
    if [ -s "$work/pins" ] && { [ -z "$wheels" ] || [ -n "${CONDA_FORGE_MIRROR:-}" ]; }; then
        announce "the $(part_title "$part") (CUDA $version, from conda-forge)" "$work/pins"
        unpack_conda_packages
        tree=$work/unpacked/targets/x86_64-linux
        if [ "$part" = toolkit ]; then
            rm -rf "${tree:?}/bin" "$tree/nvvm" # only links to the other tree
            mv "$work/unpacked/bin" "$work/unpacked/nvvm" "$tree"
        fi
    else
        echo "$wheels" >"$work/pins"
        announce "the $(part_title "$part") (CUDA $version, NVIDIA's wheels)" "$work/pins"
        unpack_wheels "$work/unpacked"
        tree=$work/unpacked/nvidia/cu${version%.*}
    fi
}

stage_cuda_part() {
    unpack_cuda_part
    case $part in
    toolkit)
        mv "$tree/bin" "$tree/nvvm" "$tree/include" "$tree/lib" "$stage"
        chmod +x "$stage"/bin/* "$stage"/nvvm/bin/*
        rm -f "$stage"/lib/*.so* # the runtime is linked statically
        write_nvcc_profile
        agree_with_new_glibc
        ;;
    *-headers) mv "$tree/include" "$stage" ;;
    solver-libraries)
        mv "$tree/lib" "$stage"
        add_linker_names cusolver cublas cublasLt
        ;;
    curand-libraries)
        mv "$tree/lib" "$stage"
        add_linker_names curand
        ;;
    esac
    for licenses in "$work"/unpacked/*info/licenses; do
        [ ! -d "$licenses" ] || cp -R "$licenses" "$stage"
    done
}
