#!/bin/bash
# usage: run.sh PROGRAM
# The simulator, with every check on, beside the first release's and Oclgrind with --data-races.
# Times are the wall time of a whole process on one core. The two simulators take turns, and each
# time is the mean of all runs, the first included; Oclgrind runs once.
set -euo pipefail
. common/make/files.sh
program=$1 release=1c29322 runs=40
command -v oclgrind-kernel >/dev/null || die "the peer is missing: install Oclgrind (sudo apt install oclgrind)"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

git archive "$release" | tar -x -C "$folder" || die "commit $release is not in this copy's history"
[ ! -d .deps ] || ln -s "$PWD/.deps" "$folder/.deps"
cp tests/self/speed/work.cu "$folder"
make -s -C "$folder" run FILE=work.cu ARGS='add 1' BACKEND=sim >/dev/null 2>&1 || die "cannot build commit $release"
released=$(echo "$folder"/build/staged/*/program)
taskset -cp "$(($(nproc) - 1))" $$ >/dev/null

seconds() {
    local TIMEFORMAT=%3R
    { time "$@" >"$folder/output" 2>&1; } 2>&1 || die "$* failed: $(cat "$folder/output")"
}

# theirs KERNEL SIZE ELEMENTS GLOBAL_SHAPE LOCAL_SHAPE
theirs() {
    printf '%s\n' tests/self/speed/kernels.cl "$1" "$4" "$5" "<size=$((4 * $3)) fill=1>" \
        "<size=$((4 * $3)) fill=2>" "<size=$((4 * $3)) fill=0>" "<size=4> $2" >"$folder/run.sim"
    seconds oclgrind-kernel --data-races --num-threads 1 "$folder/run.sim"
}

beside() {
    for _ in $(seq $runs); do
        own=$(seconds "$program" "$1" "$2")
        earlier=$(seconds "$released" "$1" "$2")
        echo "$own $earlier"
    done | awk -v work="$1 $2" -v release=$release -v peer="$(theirs "$@")" '
        NR == 1 { first = $1 }
        { own += $1; earlier += $2 }
        END { printf "%s: %.3f s (at first %.3f s); %s %.3f s, %.1f times as long; Oclgrind %.1f s, %.0f times\n",
              work, own / NR, first, release, earlier / NR, earlier / own, peer, peer * NR / own }'
}

median() {
    for _ in 1 2 3 4 5; do seconds "$program" "$@"; done | sort -g | sed -n 3p
}

# scaling WORK SMALL LARGE POWER: the work grows as the size to that power.
scaling() {
    small=$(median "$1" "$2")
    large=$(median "$1" "$3")
    echo "$@" "$small" "$large" | awk '{ printf "%s %d to %d: %.1f times the work in %.1f times the time (%.3f s)\n", $1, $2, $3, ($3 / $2) ^ $4, $6 / $5, $6 }'
}

# A profile makes the simulator estimate each launch's time.
estimating() {
    plain=$(median "$@")
    estimated=$(SIM_PROFILE=/dev/null median "$@")
    echo "$@" "$plain" "$estimated" | awk '{ printf "%s %d with estimates: %.2f times the time (%.3f s)\n", $1, $2, $4 / $3, $4 }'
}

beside matmul 256 65536 '256 256 1' '16 16 1'
beside add 1048576 1048576 '1048576 1 1' '256 1 1'
scaling matmul 208 448 3
scaling add 1048576 10485760 1
scaling lock 1000 10000 1
scaling lock 10000 100000 1
estimating matmul 64
estimating matmul 256
estimating add 1048576
estimating alone 1048576
estimating alone 10485760
estimating lock 10000
"$program" add 10485760 | awk '{ printf "shadow memory: %.1f times the %.0f MiB on the device\n", $2 / $1, $1 / 1024 }'
