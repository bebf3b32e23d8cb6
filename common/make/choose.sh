#!/bin/sh
# usage: choose.sh WORK SRC SEED BACKEND [NVCCFLAGS]
# Checks the user's choices, and keeps them in files, where make can see them change.
set -eu
. common/make/files.sh
work=$1 source=$2 seed=$3 backend=$4

[ -d "$source" ] || die "SRC names no folder: $source"
case $seed in
'' | *[!0-9]* | ???????????????????*) die "SEED must be a whole number of at most 18 digits, not '$seed'" ;;
esac
case $backend in
'' | gpu | sim) ;;
*) die "BACKEND must be gpu or sim, not '$backend'" ;;
esac

mkdir -p "$work"
printf %s "${source%/}" | update "$work/source"
printf %s "$seed" | update "$work/seed"
printf %s "${5:-}" | update "$work/nvcc-flags"
