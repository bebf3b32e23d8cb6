#!/bin/sh
# usage: new-lab.sh NAME
# Makes the next lab from template/: a small one that works, for its author to change.
set -eu
. common/make/files.sh
name=$1

printf %s "$name" | LC_ALL=C grep -qzxE '[a-z][a-z0-9]*([-_][a-z0-9]+)*' ||
    die "NAME takes small letters, digits and hyphens, and starts with a letter, as in prefix-sum; not '$name'"
[ ${#name} -le 30 ] || die "NAME may have at most 30 characters"
[ -d solutions ] || die "this is a student's copy; a lab is written in the instructor's workbook"

# Numbers 20 to 29 are kept for the workbook's electives.
for lab in labs/lab[013-9]?-"$name"; do [ ! -e "$lab" ] || die "$lab is there already"; done
last=$(printf '%s\n' labs/lab[013-9][0-9]-* | sed 's|^labs/lab0\{0,1\}\([0-9]*\)-.*|\1|' | sort -n | tail -n 1)
[ "$last" -lt 99 ] || die "labs are numbered up to 99"
number=$(printf %02d $((last == 19 ? 30 : last + 1)))
order=$(($(awk -v key=order -f common/make/tasks.awk labs/lab[013-9]*/tasks.txt | sort -n | tail -n 1) + 1))
lab=lab$number-$name
title=$(echo "$name" | sed 's/[-_]/ /g; s/^./\u&/')

# The contract is NAME.h, unless that would hide a header of the system's or the workbook's.
id=$(echo "$name" | tr - _)
if printf '#if !__has_include(<%s.h>)\n#error\n#endif\n' "$id" |
    gcc -E -Icommon -Icommon/sim -Icommon/grader -Icommon/bench - >/dev/null 2>&1; then id=${id}_lab; fi
case $id in declarations | cuda* | cublas* | curand* | cufft* | cusparse* | mma | cooperative_groups | *_types | *_functions) id=${id%_lab}_lab ;; esac

# Each template, and the file that it becomes. The task list is last, since it makes a folder a lab.
files="contract.h labs/$lab/$id.h
skeleton.cu labs/$lab/square.cu
main.c labs/$lab/program/main.c
hints.txt labs/$lab/hints.txt
README.md labs/$lab/README.md
Makefile labs/$lab/Makefile
solution.cu solutions/$lab/square.cu
answers.md solutions/$lab/answers.md
mistake.patch solutions/$lab/mistakes/square-guard-off-by-one.patch
skeleton.cu tests/$lab/skeleton/square.cu
shared.h tests/$lab/shared/declarations.h
grader.c tests/$lab/square.c
contests.c tests/$lab/bench/contests.c
handout.md handouts/labs/$lab.md
tasks.txt labs/$lab/tasks.txt"

for file in $(echo "$files" | cut -d ' ' -f 2); do [ ! -e "$file" ] || die "$file is there already"; done
echo "$files" | while read -r template file; do
    mkdir -p "$(dirname "$file")"
    sed "s/@LAB@/$lab/g; s/@NUMBER@/$number/g; s/@ID@/$id/g; s/@TITLE@/$title/g; s/@ORDER@/$order/g" \
        "common/course/template/$template.in" >"$file"
    echo "  $file"
done
echo "Try 'make lab$number', 'make check LAB=$number SRC=solutions' and 'make bench LAB=$number SRC=solutions'."
echo "handouts/guide/writing-a-lab.md says what to change."
