#!/bin/sh
# What `make help` prints.
set -eu
. common/make/files.sh

# The labs that are elective if $1 is yes, and the others if it is empty.
labs_in_order() {
    for list in labs/lab*/tasks.txt; do
        lab=$(basename "$(dirname "$list")")
        [ "$(listed "$lab" elective)" != "$1" ] ||
            printf '%s\t  make %-26s %s\n' "$(listed "$lab" order)" "${lab%%-*}" "$(listed "$lab" title)"
    done | sort -n | cut -f 2
}

echo "The labs, in the suggested order. Each command shows where you stand and what to do next:"
labs_in_order ''
electives=$(labs_in_order yes)
[ -z "$electives" ] || printf '\n%s\n' "Electives, which make check counts when LAB names one or says all:
$electives"
cat <<'END'

Other commands:
  make status                     the whole course: where you stand, and what is next
  make watch [LAB=02]             grade again after every save
  make check                      grade; writes results.json and junit.xml under REPORT
  make run LAB=02 ARGS='...'      run a lab's program (ARGS=--help lists its arguments)
  make run FILE=any.cu            build and run any CUDA program
  make hint LAB=02 TASK=tiled     a hint; LEVEL=2 and LEVEL=3 say more
  make handouts                   build the handouts: build/handouts/html/index.html
  make debug LAB=02 TASK=tiled    step through the failing case, or FILE=any.cu, in gdb: kernels too
  make trace LAB=02 TASK=tiled    a page that shows that case, or FILE=any.cu, thread by thread
  make profile LAB=02 TASK=tiled  what bounds its speed, or that of FILE=any.cu, and what to try
  make cases LAB=02 TASK=tiled    one task's Criterion suite (ARGS=--list, or --filter PATTERN)
  make submit LAB=02              show the score and pack the graded files
  make bench LAB=02               time the tasks beside NVIDIA's libraries; table, CSV and plots
  make plots                      draw the last benchmark's plots again, with gnuplot
  make update FROM=newer-release  take new labs and mended graders; your work stays
  make editor                     fetch every lab's headers, for clangd and VS Code
  make doctor                     what is installed, and how to mend the rest
  make test                       the workbook's own tests (ONLY=suite picks one)
  make clean                      remove what was built

For instructors (handouts/guide/course.md):
  make grade FROM=download.zip LAB=02 TO=folder   grade a class: gradebook, feedback, class page
  make gradebook FROM=grades TO=folder            join the labs' grades into term totals
  make similar TO=folder                          a report on similar code in a graded class
  make gradescope LAB=02 TO=file.zip              the autograder to upload
  make release TO=folder                          the students' copy, without solutions
  make new-lab NAME=name                          start another lab
  make calibrate CARD=name                        measure this GPU, for estimates on any machine
  make retime                                     time the solutions that set a challenge's speed
  make speed                                      time the simulator beside Oclgrind

Variables, given after the command:
  SRC=folder         the work to use, laid out like labs/
  LAB=02 TASK=tiled  only this lab, or this task
  BACKEND=gpu|sim    a usable GPU by default, else the simulator
  SEED=number        picks the graders' input values
  NVCCFLAGS='-DX=1'  more flags for nvcc, with any command that builds your code
  PROFILE=file.json  with run on the simulator: write the counters and estimates there
  CARD=h200          the GPU whose times the simulator estimates; h100 by default
  SAMPLE=yes         with run on the simulator: estimate large launches from a few blocks
  UNDER='ncu ...'    with bench: call each task once, under a profiler or a sanitizer
  BUILD_DIR, REPORT  where output goes: build and build/report
  FETCH=no           never download a missing tool

New to CUDA? Start with make handouts. The manual is in handouts/guide/.
END
