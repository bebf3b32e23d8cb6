# shellcheck shell=sh disable=SC2034,SC2154 # variables are shared with the scripts that source this
# Asks the NVIDIA driver about the GPU, and judges whether a toolkit can use it.

# Sets $gpu_state (see query_gpu.c), $driver_version, $gpu_arch and $gpu_name.
query_gpu() {
    program=$cache/query_gpu
    if [ ! -x "$program" ] || [ -n "$(find "$setup/query_gpu.c" -newer "$program")" ]; then
        $CC -std=c11 "$setup/query_gpu.c" -o "$program.$$" -ldl
        mv "$program.$$" "$program"
    fi
    read -r gpu_state driver_version gpu_arch gpu_name <<EOF
$(timeout 60 "$program" || echo "failed 0.0 0 it crashed or did not answer")
EOF
}

# CUDA 13 needs a driver of its own generation, and dropped the cards before Turing (sm_75).
version_for_gpu() {
    query_gpu
    if [ "$gpu_state" = found ] && { [ "${driver_version%.*}" -lt 13 ] || [ "$gpu_arch" -lt 75 ]; }; then
        echo 12.4
    else
        echo 13.0
    fi
}

# judge_gpu RELEASE: whether CUDA RELEASE can use the GPU. If not, $gpu_state and $gpu_reason say
# why. Any driver of the same major version will do, since the labs are compiled for the very card.
judge_gpu() {
    query_gpu
    case $gpu_state in
    no-driver) gpu_reason="no GPU: no NVIDIA driver is installed" ;;
    failed) gpu_reason="the NVIDIA driver does not start: $gpu_name" ;;
    no-device)
        gpu_reason="no GPU: the NVIDIA driver finds none"
        if [ -n "${CUDA_VISIBLE_DEVICES+set}" ]; then
            gpu_reason="$gpu_reason with CUDA_VISIBLE_DEVICES='$CUDA_VISIBLE_DEVICES'"
        fi
        ;;
    found)
        if [ "$gpu_arch" -lt 60 ]; then
            gpu_state=old-card
            gpu_reason="the $gpu_name (sm_$gpu_arch) is too old: atomicAdd on doubles needs sm_60"
        elif [ "${driver_version%.*}" -lt "${1%.*}" ]; then
            gpu_state=old-driver
            gpu_reason="the driver is too old for the toolkit: it supports CUDA $driver_version,"
            gpu_reason="$gpu_reason and the toolkit is CUDA $1"
        elif [ -n "$nvcc" ] && ! "$nvcc" --list-gpu-code | grep -qx "sm_$gpu_arch"; then
            gpu_state=unsupported
            gpu_reason="CUDA $1 cannot compile for the $gpu_name (sm_$gpu_arch)"
        fi
        ;;
    esac
    [ "$gpu_state" = found ]
}
