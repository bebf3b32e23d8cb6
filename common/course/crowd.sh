#!/bin/sh
# usage: crowd.sh [COUNT...]        (100 and 1000 by default)
# Grades Canvas downloads of lab 01 twice: undisturbed, and with runs killed at random moments
# before the last. Both must write the same files. The classes hand in 12 different answers,
# since it is the rows that are measured, and not the compiler. Needs patch and GNU time.
set -eu
. common/make/files.sh
lab=lab01-cholesky-inverse
[ $# -gt 0 ] || set -- 100 1000
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

make kit LAB=$lab
cp "solutions/$lab/solve.c" "$work/0.c"
answers=1
for mistake in "solutions/$lab/mistakes/solve"-*; do
    [ $answers -lt 12 ] || break
    patch --quiet --output="$work/$answers.c" "$work/0.c" <"$mistake"
    answers=$((answers + 1))
done

# grade TO COMMAND...: the program behind `make grade`, started by COMMAND.
grade() {
    to=$1
    shift
    "$@" build/objects/course grade "KIT=build/kits/$lab" LAB=$lab TASKS=solve.c JOBS=1 SEED=1 \
        SANDBOX=bubblewrap TASK_SECONDS=300 TASK_MEMORY_MB=2048 "COURSE=$work/course.txt" \
        "FROM=$work/class.zip" "ROSTER=$work/roster.csv" "TO=$work/$to" >"$work/log" 2>&1
}

# interrupt TIMES SECONDS PARTS: each run is killed within the first of so many parts of that time.
interrupt() {
    for draw in $(shuf -i 1-1000 -n "$1"); do
        status=0
        grade killed timeout --signal=KILL "$(awk "BEGIN { print $2 / $3 * $draw / 1000 }")" 2>/dev/null || status=$?
        [ $status -eq 0 ] || [ $status -eq 137 ] || die "$(cat "$work/log")"
        kills=$((kills + status / 137))
    done
}

for count; do
    rm -rf "$work/class" "$work/calm" "$work/killed"
    mkdir "$work/class"
    : >"$work/course.txt"
    printf 'Student,ID,Section,Lab 01 solve (5)\nPoints Possible,,,20\n' >"$work/roster.csv"
    for id in $(seq 10001 $((10000 + count))); do
        cp "$work/$((id % answers)).c" "$work/class/student_${id}_9${id}_solve.c"
        echo "Student,$id,A," >>"$work/roster.csv"
    done
    build/objects/course zip "$work/class" "$work/class.zip"

    grade calm env time --output="$work/first" --format='%e %M' || die "$(cat "$work/log")"
    grade calm env time --output="$work/again" --format='%e %M'
    read -r seconds largest <"$work/first"
    read -r idle_seconds own <"$work/again"

    # The first kills fall among the jobs. With all results there, the others fall among the files.
    kills=0
    interrupt 3 "$seconds" 4
    mkdir -p "$work/killed/.state"
    cp -R "$work/calm/.state/results" "$work/killed/.state"
    interrupt 9 "$idle_seconds" 1
    grade killed env || die "$(cat "$work/log")"
    diff -r --exclude=.state --exclude='*.zip' "$work/calm" "$work/killed" || die "the killed runs left other files"
    printf '%d submissions: %.0f s, largest process %d kB; again with nothing to compile: %.1f s, %d kB\n' \
        "$count" "$seconds" "$largest" "$idle_seconds" "$own"
    echo "  after $kills kills: the same files, $(grep -c ,graded, "$work/killed/grades.csv") rows graded," \
        "$(grep -c ^Student,1 "$work/killed/canvas.csv") sent"
done
