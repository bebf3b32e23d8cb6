#!/bin/sh
# usage: sh tests/self/timing/accuracy.sh CARD [PATTERN]
# Estimates the recorded launches from samples, and prints each beside its measured time, and then a
# summary. PATTERN is as for the program, which `make test ONLY=timing` builds. By default it selects
# all that the model was not fitted to.
set -eu
cd "$(dirname "$0")/../../.."
. common/make/files.sh
[ $# -ge 1 ] || die "name the card, as in: sh tests/self/timing/accuracy.sh h100"
card=$1 pattern=${2:-'@(held-out|fresh)'} suite=tests/self/timing
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

SIM_CARD=$card SIM_SAMPLE=yes SIM_PROFILE=$work/profile.json \
    "${BUILD_DIR:-build}/self/timing/programs/launches" "$pattern" >"$work/names"
sed -n 's/^      "estimated_us": \(.*\),$/\1/p' "$work/profile.json" | paste "$work/names" - |
    LC_ALL=C awk -f $suite/accuracy.awk "$suite/recorded/$card.txt" -
