#!/bin/sh
# usage: debug.sh FILE
# Makes build/debug/gdb debug the file that is open in an editor: a lab's task, or else a program.
set -eu
folder=$(dirname -- "$1")
lab=$(basename -- "$folder")
if [ -f "labs/$lab/tasks.txt" ]; then
    exec make debug-setup BACKEND=sim "SRC=$(dirname -- "$folder")" "LAB=$lab" "TASK=$(basename -- "$1")"
fi
exec make debug-setup BACKEND=sim "FILE=$1"
