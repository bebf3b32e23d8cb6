#!/bin/sh
# usage: sh tests/self/conformance/record.sh
# Runs the suite's programs on this machine's GPU and rewrites recorded/, all of it or none. Needs
# Nsight Compute (ncu), and the right to read the GPU's counters.
set -eu
cd "$(dirname "$0")/../../.."
. common/make/files.sh
build=${BUILD_DIR:-build}
programs=$build/self/conformance
fresh=$programs/recorded

mkdir -p "$fresh"
sh common/setup/ensure.sh "$build/toolchain.mk" cuda
gpu=$(sh common/setup/gpu.sh "$build/toolchain.mk") || die "recording needs a usable GPU: $gpu"
command -v ncu >/dev/null || die "recording needs Nsight Compute: put its ncu on PATH"
sh common/setup/ensure.sh "$build/toolchain.mk" cuda gpu-solver
make -s -j"$(nproc)" -f common/make/build.mk BUILD_DIR="$build" WORK="$programs" conformance-on-gpu

{
    echo "CUDA $(sed -n 's/^TOOLCHAIN_ID := nvcc-\([^_]*\).*/\1/p' "$build/toolchain.mk")"
    nvidia-smi --id=0 --query-gpu=name,driver_version --format=csv,noheader | sed 's/,/, driver/'
    ncu --version | sed -n 's/^Version \([^ ]*\).*/Nsight Compute \1/p'
} >"$fresh/machine.txt"

"$programs/forms.gpu" >"$fresh/forms.txt"
"$programs/tensors.gpu" >"$fresh/tensors.txt"
"$programs/textures.gpu" >"$fresh/textures.txt"
"$programs/streams.gpu" 2>/dev/null >"$fresh/streams.txt"
"$programs/statuses.gpu" 2>/dev/null >"$fresh/statuses.txt"

# cuBLAS prints complaints of its own, which have no tab.
for name in libraries arguments; do
    "$programs/$name.gpu" | grep "$(printf '\t')" >"$fresh/$name.txt"
done

# In the order of COUNTERS in conformance_test.c.
metrics=$(printf 'l1tex__%s.sum,' \
    t_requests_pipe_lsu_mem_global_op_ld t_sectors_pipe_lsu_mem_global_op_ld \
    t_requests_pipe_lsu_mem_global_op_st t_sectors_pipe_lsu_mem_global_op_st \
    data_bank_conflicts_pipe_lsu_mem_shared_op_ld data_bank_conflicts_pipe_lsu_mem_shared_op_st)
ncu --csv --print-units base --clock-control none --cache-control none --metrics "${metrics%,}" \
    --log-file "$programs/ncu.csv" "$programs/traffic.gpu" >"$programs/launches.txt" ||
    die "ncu failed: $(cat "$programs/ncu.csv")"

# A row holds the launch's number first, and a metric's name, unit and value last.
awk -F '","' -v metrics="${metrics%,}" '
    FILENAME ~ /csv$/ {
        if (NF > 3) { gsub(/[",]/, "", $NF); value[substr($1, 2), $(NF - 2)] = $NF }
        next
    }
    {
        count = split(metrics, names, ",")
        for (i = 1; i <= count; i++) {
            if (value[FNR - 1, names[i]] !~ /^[0-9]+$/) exit 1
            $0 = $0 (i == 1 ? "\t" : " ") value[FNR - 1, names[i]]
        }
        print
    }' "$programs/ncu.csv" "$programs/launches.txt" >"$fresh/traffic.txt" ||
    die "$programs/ncu.csv lacks a counter"

mkdir -p tests/self/conformance/recorded
mv "$fresh"/*.txt tests/self/conformance/recorded
wc -l tests/self/conformance/recorded/*.txt
