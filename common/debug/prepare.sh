#!/bin/sh
# usage: prepare.sh TOOLCHAIN WORK OBJECTS FOLDER [LAB FILE]
# Writes the command FOLDER/gdb, which debugs WORK's program, or a task's smallest failing case: under
# gdb on the simulator, or cuda-gdb on a GPU. Each `run` starts a task through `grade`, which gives it
# a grader to talk to.
set -eu
. common/make/files.sh
toolchain=$1 work=$2 objects=$3 folder=$4 lab=${5:-} file=${6:-}

back_end=sim program=$work/debugged ptx=$work/debugged wrapper=''
[ ! -s "$work/gpu" ] || [ -z "$(setting "$toolchain" CUDA_GDB)" ] || back_end=gpu
if [ -n "$lab" ]; then
    wrapper="$objects/grade debug $work $objects $lab $file"
    $wrapper sim
    wrapper="$wrapper $back_end" stem=$work/$lab/${file%.*}
    program=$stem.sim.task ptx=$stem.unoptimised.ptx
    [ "$back_end" = sim ] || program=$stem.gpu-debug.task
elif [ -s "$work/gpu" ] && [ "$back_end" = sim ]; then
    die "there is a GPU but no cuda-gdb; add BACKEND=sim to debug on the simulator"
fi

rm -rf "$folder"
mkdir -p "$folder"
ln -sr "$program" "$folder/program"
cat >"$folder/gdb" <<END
#!/bin/sh
cd "\$(dirname "\$0")/$(realpath --relative-to="$folder" .)" && exec sh common/debug/gdb.sh $folder "\$@"
END
chmod +x "$folder/gdb"
if [ "$back_end" = gpu ]; then
    echo "On the GPU, under cuda-gdb; BACKEND=sim shows the simulator's findings instead."
    echo "$(setting "$toolchain" CUDA_GDB) -quiet -ex 'set exec-wrapper ${wrapper:-env}'" >"$folder/command"
    exit
fi

"$objects/debugger" symbols "$folder" "$program" "$ptx"
cat >"$folder/start.gdb" <<END
source common/debug/commands.gdb
source $folder/symbols.gdb
set remote exec-file $program
target extended-remote | SHELL=/bin/sh exec $objects/debugger relay $folder $(setting "$toolchain" GDBSERVER) \
--wrapper '<&7 >&8 2>&9 7<&- 8>&- 9>&-; eval "exec \$REDIRECTIONS"; exec ${wrapper:-env}' -- --once --multi -
END
echo "$(setting "$toolchain" GDB) -quiet -x $folder/start.gdb" >"$folder/command"
echo "On the simulator, gdb steps through host code and kernels, and stops at each finding."
