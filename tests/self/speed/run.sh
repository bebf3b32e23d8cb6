#!/bin/bash
# usage: run.sh PROGRAM
# The simulator, with every check on, beside Oclgrind with --data-races. Times are the processor
# time of a whole process on one core: the median of five runs, and for Oclgrind a single run.
set -euo pipefail
. common/make/files.sh
program=$1
command -v oclgrind-kernel >/dev/null || die "the peer is missing: install Oclgrind (sudo apt install oclgrind)"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

seconds() {
    local TIMEFORMAT='%3U %3S'
    { time "$@" >"$folder/output" 2>&1; } 2>"$folder/time" || die "$* failed: $(cat "$folder/output")"
    awk '{ print $1 + $2 }' "$folder/time"
}

ours() {
    for _ in 1 2 3 4 5; do seconds "$program" "$@"; done | sort -g | sed -n 3p
}

# theirs KERNEL SIZE ELEMENTS GLOBAL_SHAPE LOCAL_SHAPE
theirs() {
    printf '%s\n' tests/self/speed/kernels.cl "$1" "$4" "$5" "<size=$((4 * $3)) fill=1>" \
        "<size=$((4 * $3)) fill=2>" "<size=$((4 * $3)) fill=0>" "<size=4> $2" >"$folder/run.sim"
    seconds oclgrind-kernel --data-races --num-threads 1 "$folder/run.sim"
}

beside() {
    own=$(ours "$1" "$2")
    peer=$(theirs "$@")
    echo "$1 $2 $own $peer" | awk '{ printf "%-6s %8d: %.3f s; Oclgrind %.1f s, %.0f times as long\n", $1, $2, $3, $4, $4 / $3 }'
}

# scaling WORK SMALL LARGE POWER: the work grows as the size to that power.
scaling() {
    small=$(ours "$1" "$2")
    large=$(ours "$1" "$3")
    echo "$@" "$small" "$large" | awk '{ printf "%-6s %8d to %d: %.1f times the work in %.1f times the time (%.3f s)\n", $1, $2, $3, ($3 / $2) ^ $4, $6 / $5, $6 }'
}

beside matmul 256 65536 '256 256 1' '16 16 1'
beside add 1048576 1048576 '1048576 1 1' '256 1 1'
scaling matmul 208 448 3
scaling add 1048576 10485760 1
scaling lock 1000 10000 1
scaling lock 10000 100000 1
"$program" add 10485760 | awk '{ printf "shadow memory: %.1f times the %.0f MiB on the device\n", $2 / $1, $1 / 1024 }'
