#!/bin/sh
# usage: sh tests/self/timing/fingerprints.sh
# A checksum for each file that decides what is launched. Comments and spacing do not count, so
# that mending them needs no GPU.
set -eu
cd "$(dirname "$0")/programs"
export LC_ALL=C
for file in *.cuh; do
    # Told that its input is preprocessed, the preprocessor only removes the comments.
    code=$(tr -d '\134' <"$file" | gcc -w -x c -fpreprocessed -dD -E -P -)
    echo "# Source: $file $(echo "$code" | tr -d ' \n' | cksum | cut -d ' ' -f 1)"
done
