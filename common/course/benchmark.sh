#!/bin/sh
# usage: benchmark.sh [COUNT...]        (10 and 100 by default)
# Times `make grade` on classes of lab 02 in which no two files are alike. Half of the files are
# right, in the styles of solutions/, and the others make the mistakes of its catalogue in turn.
# Needs patch and GNU time. FOLDER=path keeps the classes and their grades.
set -eu
. common/make/files.sh
lab=lab02-matmul
[ $# -gt 0 ] || set -- 10 100
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
folder=${FOLDER:-$work}

# pick N FILE...: the Nth, counting round.
pick() {
    shift $(($1 % ($# - 1) + 1))
    echo "$1"
}

# answer TASK N: a right one for an even N.
answer() {
    if [ $(($2 % 2)) -eq 0 ]; then
        cat "$(pick $(($2 / 2)) "solutions/$lab/$1.cu" "solutions/$lab/styles/$1"-*)"
    else
        patch --quiet --output=- "solutions/$lab/$1.cu" <"$(pick $(($2 / 2)) "solutions/$lab/mistakes/$1"-*)"
    fi
    echo "int own_$1_$2(void) { return $2; }"
}

make kit LAB=$lab
for count; do
    [ ! -e "$folder/grades-$count" ] || die "$folder/grades-$count is there already"
    for number in $(seq "$count"); do
        student=$folder/class-$count/$(printf 'Student %03d' "$number")
        mkdir -p "$student"
        answer naive "$number" >"$student/naive.cu"
        answer tiled $((number + number / 3)) >"$student/tiled.cu"
    done
    env time --output="$work/time" --format='%e %U %S %M' \
        make grade LAB=$lab FROM="$folder/class-$count" TO="$folder/grades-$count" >"$work/log" ||
        die "$(cat "$work/log")"
    awk -v count="$count" -v load="$(cut -d ' ' -f 1-3 /proc/loadavg)" '{
        printf "%d submissions: %.0f s wall, %.0f s CPU (%.1f s each), largest process %.0f MB, load %s\n",
            count, $1, $2 + $3, ($2 + $3) / count, $4 / 1024, load }' "$work/time"
    env time --format='  again, with nothing changed: %e s wall, largest process %M kB' \
        make grade LAB=$lab FROM="$folder/class-$count" TO="$folder/grades-$count" >/dev/null
done
