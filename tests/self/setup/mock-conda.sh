#!/bin/sh
# Packs mock toolkits as conda packages in $MOCKS/conda, and prints their rows of conda-packages.txt.
set -eu

# little_endian BYTES NUMBER
little_endian() {
    for byte in $(seq 0 $(($1 - 1))); do
        printf '%b' "\\0$(printf %o $(($2 >> 8 * byte & 255)))"
    done
}

# zip_member FILE STYLE: conda-forge has packages with plain headers and with zip64 ones.
zip_member() {
    size=$(wc -c <"$1") stated=$((0xffffffff)) extra=20
    [ "$2" = zip64 ] || stated=$size extra=0
    printf 'PK\003\004'
    head -c 14 /dev/zero
    little_endian 4 "$stated" && little_endian 4 "$stated"
    little_endian 2 ${#1} && little_endian 2 $extra
    printf %s "$1"
    if [ "$2" = zip64 ]; then
        little_endian 2 1 && little_endian 2 16
        little_endian 8 "$size" && little_endian 8 "$size"
    fi
    cat "$1"
}

# A zstd frame with one block that is stored as it is, which needs no compressor.
zstd_frame() {
    printf '\050\265\057\375\000\070'
    little_endian 3 $(($(wc -c <"$1") * 8 + 1))
    cat "$1"
}

# pack RELEASE STYLE
pack() {
    sh "$MOCKS/mock-toolkit.sh" "$1" "$1"
    mkdir -p "$1/targets/x86_64-linux/bin"
    ln -s ../../../bin/nvcc "$1/targets/x86_64-linux/bin"
    mv "$1/include" "$1/lib" "$1/targets/x86_64-linux"
    tar -cf payload.tar -C "$1" .
    zstd_frame payload.tar >pkg-nvcc.tar.zst
    echo '{"conda_pkg_format_version": 2}' >metadata.json
    { zip_member metadata.json "$2" && zip_member pkg-nvcc.tar.zst "$2"; } >"linux-64/nvcc-$1-h0_0.conda"
    echo "$1 toolkit 2500000 $(sha256sum "linux-64/nvcc-$1-h0_0.conda")"
}

mkdir -p "$MOCKS/conda/linux-64"
cd "$MOCKS/conda"
pack 12.4 plain
pack 13.0 zip64
# Pinned, so that the doctor finds them fetchable, but never fetched.
printf '13.0 %s 0 0 linux-64/absent-0-0.conda\n' solver-headers curand-headers
