#!/bin/sh
# usage: doctor.sh OUTFILE
# Says what is installed, what will be used and how to mend the rest. Fetches nothing. Exits with 1
# if a part is missing that fetching cannot supply; the simulator makes up for any lack of a GPU.
set -eu
. common/setup/base.sh
. common/setup/parts.sh
. common/setup/driver.sh
. common/setup/toolkit.sh
. common/setup/survey.sh

row() {
    printf '%-8s %-30s %s\n' "$1" "$2" "$3" | sed 's/ *$//'
}

note() {
    fold -s -w 90 | sed 's/^/         /; s/ *$//'
}

origin() {
    case $1 in
    toolkit) echo "nvcc $nvcc_version, $nvcc" ;;
    host-compiler)
        host=${host_cxx:-gcc}
        [ "$host_fault" != refused ] || refusal=" (nvcc refuses gcc $(compiler_version gcc))"
        echo "$host $(compiler_version "$host")${refusal:-}"
        ;;
    *) if [ -d "$(part_folder "$1")" ]; then part_folder "$1"; else echo installed; fi ;;
    esac
}

report_missing() {
    obstacle=$(fetch_obstacle "$1")
    if [ -n "$obstacle" ]; then
        row BROKEN "$(part_title "$1")" "$obstacle"
        broken=yes
    elif [ "${FETCH:-yes}" = no ]; then
        row missing "$(part_title "$1")" "would be fetched, but for FETCH=no"
    else
        row missing "$(part_title "$1")" "will be fetched when first needed"
    fi
    part_diagnosis "$1" | note
    echo "By hand: $(part_advice "$1")." | note
}

gpu_advice() {
    case $gpu_state in
    no-driver)
        echo "Every lab works without one. If this machine has an NVIDIA card, install its driver" \
            "(under WSL 2, the Windows driver and none inside Linux)."
        ;;
    no-device) echo "Every lab works without one. If there should be one, see what nvidia-smi says." ;;
    failed) echo "After a driver update, reboot. Otherwise see what nvidia-smi says." ;;
    old-card) echo "Every lab works without it." ;;
    old-driver)
        if [ "${driver_version%.*}" -lt 12 ]; then
            echo "Update the driver: CUDA 12 needs release 525 or later, and CUDA 13 needs 580."
        elif [ "$gpu_arch" -le 90 ]; then
            echo "Use an older toolkit with 'export CUDA_RELEASE=12.4', or update the driver to" \
                "release 580 or later."
        else
            echo "Update the driver to release 580 or later."
        fi
        ;;
    unsupported)
        if [ "$gpu_arch" -lt 75 ]; then
            echo "Use an older toolkit with 'export CUDA_RELEASE=12.4'."
        elif [ "$pinned" = 12.4 ]; then
            echo "Use a newer toolkit with 'export CUDA_RELEASE=13.0' and driver 580 or later."
        else
            echo "Install a newer CUDA Toolkit."
        fi
        ;;
    esac
}

[ $# -eq 1 ] || die "usage: $0 OUTFILE"
cache=$1.cache broken=no
mkdir -p "$cache"
make_work_folder "$cache/survey"
survey
release=${nvcc_version%.*}
if judge_gpu "${release:-$pinned}"; then backend=gpu; else backend=sim; fi

row ok System "$system, $(uname -m)"
# shellcheck disable=SC2086 # CC may be several words
row ok "C compiler" "$CC $(compiler_version $CC)"
for part in $all_parts; do
    if contains "$ready" "$part"; then
        row ok "$(part_title "$part")" "$(origin "$part")"
        [ "$part" != toolkit ] || part_diagnosis toolkit | note
    elif contains "solver-libraries curand-libraries" "$part" && [ $backend = sim ]; then
        row - "$(part_title "$part")" "not needed without a GPU"
    elif contains "$course_parts" "$part"; then
        row - "$(part_title "$part")" "needed only to run a course, and by make test"
    else
        report_missing "$part"
    fi
done

if [ $backend = gpu ]; then
    row ok GPU "$gpu_name (sm_$gpu_arch), driver for CUDA $driver_version"
    printf '\nBack end: gpu\n'
else
    row - GPU "$gpu_reason"
    gpu_advice | note
    printf '\nBack end: sim (the simulator)\n'
fi
[ $broken = no ]
