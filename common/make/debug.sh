#!/bin/sh
# usage: debug.sh TOOLCHAIN FUNCTION GRADE WORK OBJECTS LAB FILE
# Runs a task's smallest failing case alone, under gdb on the simulator or cuda-gdb on a GPU. Each
# `run` starts the task's program through GRADE, which gives it a grader to talk to.
set -eu
. common/make/files.sh
toolchain=$1 function=$2 grade=$3 work=$4 task=$4/$6/${7%.*}
shift 3

"$grade" debug "$@" sim
if [ -s "$work/gpu" ] && [ -n "$(setting "$toolchain" CUDA_GDB)" ]; then
    command=$(setting "$toolchain" CUDA_GDB) back_end=gpu program=$task.gpu-debug.task
    echo "On the GPU, under cuda-gdb; BACKEND=sim shows the simulator's findings instead."
else
    sh common/setup/ensure.sh "$toolchain" cuda gdb
    command=$(setting "$toolchain" GDB) back_end=sim program=$task.sim.task
    echo "On the simulator, gdb steps through host code and stops at each finding."
fi
echo "Type 'next' to step, 'continue' to go on, 'backtrace' to see the calls, 'quit' to leave."
set -- -quiet -ex "set exec-wrapper $grade debug $* $back_end" -ex "break $function" -ex run "$program"
eval "exec $command" '"$@"'
