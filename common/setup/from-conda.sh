# shellcheck shell=sh disable=SC2154 # variables are shared with fetch.sh
# Stages a part of the CUDA toolkit from the conda-forge packages pinned in cuda-packages.txt.

mirror=${CONDA_FORGE_MIRROR:-https://conda.anaconda.org/conda-forge}

# A minimal system has no certificates for HTTPS, but apt can get them: it checks signatures.
find_certificates() {
    case $mirror in https:*) ;; *) return ;; esac
    bundle=${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}
    if [ ! -s "$bundle" ]; then
        fetch "$system_deps/certificates"
        bundle=$PWD/$system_deps/certificates/bundle.crt
    fi
}

# number_at FILE OFFSET BYTES: a little-endian number.
number_at() {
    od -An -tu"$3" -j"$2" -N"$3" "$1" | tr -d ' '
}

# A .conda file is a zip archive that stores pkg-*.tar.zst uncompressed. Walking its headers
# spares us unzip.
print_payload() {
    offset=0
    while [ "$(number_at "$1" "$offset" 4)" = $((0x04034b50)) ]; do
        size=$(number_at "$1" $((offset + 18)) 4)
        name=$((offset + 30))
        extra=$((name + $(number_at "$1" $((offset + 26)) 2)))
        data=$((extra + $(number_at "$1" $((offset + 28)) 2)))
        [ "$size" != $((0xffffffff)) ] || size=$(number_at "$1" $((extra + 12)) 8) # zip64
        if [ "$(tail -c +$((name + 1)) "$1" | head -c 4)" = pkg- ]; then
            tail -c +$((data + 1)) "$1" | head -c "$size"
            return
        fi
        offset=$((data + size))
    done
    die "$1 is not a conda package."
}

# unpack_conda_package PATH SHA256
unpack_conda_package() {
    file=$PWD/$work/downloads/${1##*/}
    if ! "$apt_helper" -c "$apt_config" -o "Acquire::https::CaInfo=${bundle:-}" \
        download-file "$mirror/$1" "$file" "SHA256:$2" >"$work/download.log" 2>&1 </dev/null; then
        if grep -q 'Hash Sum mismatch' "$work/download.log"; then
            die "${1##*/} has the wrong checksum, so it was thrown away."
        fi
        die "$(apt_errors "$work/download.log")"
    fi
    print_payload "$file" >"$work/payload.tar.zst"
    "$apt_helper" cat-file "$work/payload.tar.zst" | tar -x --no-same-owner -C "$work/unpacked"
    rm "$file" "$work/payload.tar.zst"
}

# conda spreads the toolkit over two trees and joins them with links. One flat tree is simpler.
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

stage_cuda_part() {
    version=${destination%/*} version=${version#.deps/cuda-}
    grep "^$version  *$part " "$setup/cuda-packages.txt" >"$work/packages"
    announce "the $(part_title "$part") (CUDA $version, from conda-forge)" \
        "$(awk '{ bytes += $3 } END { printf "%.0f", bytes }' "$work/packages")"
    while read -r _ _ _ sha256 path; do
        unpack_conda_package "$path" "$sha256"
    done <"$work/packages"

    target=$work/unpacked/targets/x86_64-linux
    case $part in
    toolkit)
        mv "$work/unpacked/bin" "$work/unpacked/nvvm" "$target/include" "$target/lib" "$stage"
        find "$stage/lib" -xtype l -delete # links to the shared runtime, which is not used
        write_nvcc_profile
        agree_with_new_glibc
        ;;
    solver-headers) mv "$target/include" "$stage" ;;
    solver-libraries)
        mv "$target/lib" "$stage"
        add_linker_names cusolver cublas
        ;;
    esac
    [ ! -d "$work/unpacked/info/licenses" ] || mv "$work/unpacked/info/licenses" "$stage"
}
