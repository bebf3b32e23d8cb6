#!/bin/sh
# usage: build.sh LAB TASK
# Run in a copy of the kit, confined: builds a task's grader in work/, and runs none of its code.
set -eu
lab=$1 stem=work/$1/${2%.*}

sh common/make/stage.sh work "$lab"
make -s -f common/course/job/build.mk LABS="$lab" "$stem.built"
[ ! -f "$stem.sim.o" ] || nm --undefined-only --portability "$stem.sim.o"
