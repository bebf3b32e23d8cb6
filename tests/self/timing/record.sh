#!/bin/sh
# usage: sh tests/self/timing/record.sh CARD
# Times the launches on this machine's GPU, and rewrites recorded/CARD.txt and CARD-transfers.txt.
# Needs nvcc, Nsight Compute (ncu), the right to read the GPU's counters, and the GPU to itself.
set -eu
cd "$(dirname "$0")/../../.."
. common/make/files.sh
[ $# -eq 1 ] || die "name the card, as in: sh tests/self/timing/record.sh h100"
card=$1 suite=tests/self/timing
work=${BUILD_DIR:-build}/self/timing/$card
for tool in nvcc ncu nvidia-smi; do
    command -v $tool >/dev/null || die "recording needs $tool on PATH"
done

compile='nvcc -arch=native -lineinfo -Xcompiler -O2'
profile='ncu --clock-control none --cache-control all'
timed=gpu__time_duration.sum,sm__cycles_elapsed.max
# A column's name, and its metric.
counters='registers=launch__registers_per_thread
static_shared=launch__shared_mem_per_block_static
dynamic_shared=launch__shared_mem_per_block_dynamic
instructions=smsp__inst_executed.sum
l1_wavefronts=l1tex__data_pipe_lsu_wavefronts.sum
l1_hit_percent=l1tex__t_sector_hit_rate.pct
l2_sectors=lts__t_sectors.sum
l2_hit_percent=lts__t_sector_hit_rate.pct
dram_read_bytes=dram__bytes_read.sum
dram_write_bytes=dram__bytes_write.sum'

header() {
    nvidia-smi --id=0 --query-gpu=name,driver_version --format=csv,noheader |
        sed 's/^/# Card: /; s/,/, driver/'
    nvcc --version | sed -n 's/.*, V\([0-9.]*\)$/# Toolkit: CUDA \1/p'
    echo "# Command: sh $suite/record.sh $card"
    echo "# Built with: $compile"
}

# measure NAME METRICS
measure() {
    $profile --csv --print-units base --metrics "$2" --log-file "$work/$1.csv" \
        "$work/launches" >"$work/launches.txt" || die "ncu failed: $(tail "$work/$1.csv")"
}

mkdir -p "$work"
$compile -Icommon $suite/programs/launches.cu common/arguments.c common/random.c common/timer.c \
    common/sim/absent.c -Icommon/sim \
    -o "$work/launches"

{
    header
    echo "# Medians by common/timer.h, with no profiler. An amount is of bytes, streams or launches."
    "$work/launches" --transfers
} >"$work/$card-transfers.txt"

for run in 1 2 3 4 5; do
    measure "run-$run" $timed
done
# The counters take several passes over each launch, so they have a run of their own.
measure counters "$(echo "$counters" | cut -d = -f 2 | paste -s -d ,)"

{
    header
    ncu --version | sed -n 's/^Version \([^ ]*\).*/# Profiler: Nsight Compute \1/p'
    echo "# Measured with: $profile"
    echo "# ns and sm_cycles are medians of five runs of the program: $timed"
    echo "$counters" | sed 's/\(.*\)=/# \1 is from one run: /'
    sh $suite/fingerprints.sh
    COUNTERS=$counters awk -f $suite/table.awk "$work/counters.csv" "$work"/run-?.csv "$work/launches.txt"
} >"$work/$card.txt"

mkdir -p $suite/recorded
mv "$work/$card.txt" "$work/$card-transfers.txt" $suite/recorded
wc -l "$suite/recorded/$card"*.txt
