#!/bin/sh
# usage: retime.sh WORK LAB/FILE...
# Writes each solution's estimated time, from its verdict in WORK, into its lab's task list.
set -eu
. common/make/files.sh
work=$1
shift

for task; do
    lab=${task%/*} file=${task#*/}
    list=labs/$lab/tasks.txt
    time=$(sed -n 's/^ "estimated_us": \([0-9.]*\).*/\1/p' "$work/${task%.*}.verdict")
    [ -n "$time" ] || die "solutions/$task was not timed; this says why: make check SRC=solutions LAB=$lab TASK=${file%.*}"
    sed -E "/^[[:space:]]*speed[[:space:]]+${file}[[:space:]]/ {
        s/^([^#]*[^#[:space:]])[[:space:]]+solution[[:space:]]+[0-9.]+/\\1/
        s/^[^#]*[^#[:space:]]/& solution $time/
    }" "$list" | update "$list"
    echo "$list: $file takes an estimated $time µs"
done
