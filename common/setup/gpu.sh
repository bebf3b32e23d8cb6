#!/bin/sh
# usage: gpu.sh OUTFILE        (after ensure.sh OUTFILE cuda)
# Prints the GPU's architecture and name if this toolkit can use it, as in "sm_90 NVIDIA H100".
# Otherwise prints the reason on one line and exits with 1.
set -eu
. common/setup/base.sh
. common/setup/driver.sh

[ $# -eq 1 ] || die "usage: $0 OUTFILE"
cache=$1.cache nvcc='' nvcc_version=''
# shellcheck disable=SC1091
if [ -f "$cache/state" ]; then . "$cache/state"; fi
[ -n "$nvcc" ] || die "No CUDA compiler is known yet: run 'sh $setup/ensure.sh $1 cuda' first."

if judge_gpu "${nvcc_version%.*}"; then
    echo "sm_$gpu_arch $gpu_name"
else
    echo "$gpu_reason"
    exit 1
fi
