#!/bin/sh
# usage: debug.sh TOOLCHAIN GRADE WORK LAB/TASK
# Runs a task's smallest failing case alone, under gdb on the simulator or cuda-gdb on a GPU.
set -eu
. common/make/files.sh
toolchain=$1 grade=$2 work=$3 task=$3/$4

debugger() {
    sed -n "s/^$1 := //p" "$toolchain"
}

# shellcheck disable=SC2046 # the function to stop in, the pass, the case and the call to fail
set -- $("$grade" failure "$work" "$task.verdict")
[ $# -eq 4 ] || exit 1

if [ -s "$work/gpu" ] && [ -n "$(debugger CUDA_GDB)" ]; then
    command=$(debugger CUDA_GDB) grader=$task.gpu-debug.grader
    echo "On the GPU, under cuda-gdb; BACKEND=sim shows the simulator's findings instead."
else
    sh common/setup/ensure.sh "$toolchain" cuda gdb
    command=$(debugger GDB) grader=$task.sim.grader
    echo "On the simulator, gdb steps through host code and stops at each finding."
fi
echo "Type 'next' to step, 'continue' to go on, 'backtrace' to see the calls, 'quit' to leave."
set -- -quiet -ex "break $1" -ex run --args "$grader" --alone "$2" "$3" "$work/seed" "$task.ptx" "$4"
eval "exec $command" '"$@"'
