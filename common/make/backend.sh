#!/bin/sh
# usage: backend.sh WORK TOOLCHAIN BACKEND PROFILE
# Leaves the GPU's architecture and name in WORK/gpu, or nothing there if the simulator is to run.
set -eu
. common/make/files.sh
work=$1 toolchain=$2 backend=$3 profile=$4

case $profile in
*.cu | *.cuh | *.c | *.h | *.cc | *.cpp | *.md) die "PROFILE would overwrite $profile: name a .json file" ;;
esac

gpu=''
if [ "$backend" != sim ] && ! gpu=$(sh common/setup/gpu.sh "$toolchain"); then
    [ "$backend" != gpu ] || die "BACKEND=gpu needs a usable GPU: $gpu ('make doctor' says more)"
    gpu=''
fi
[ -z "$gpu" ] || [ -z "$profile" ] || die "PROFILE holds the simulator's counters: add BACKEND=sim"
printf %s "$gpu" | update "$work/gpu"
