#!/bin/sh
# usage: hint.sh LAB TASK_FILE LEVEL
# What `make hint` prints: a task's hints, from the first up to LEVEL.
set -eu
. common/make/files.sh
lab=$1 task=$2 level=$3
hints=labs/$lab/hints.txt

case $level in
1 | 2 | 3) ;;
*) die "LEVEL must be 1, 2 or 3, not '$level'" ;;
esac
[ -f "$hints" ] || die "$lab has no hints: there is no $hints"

for shown in $(seq "$level"); do
    text=$(awk -v task="$task" -v level="$shown" -f handouts/site/hint.awk "$hints")
    [ -n "$text" ] || die "$hints has no hint $shown under [$task]"
    printf 'Hint %s of 3 for %s:\n%s\n\n' "$shown" "$task" "$(printf '%s\n' "$text" | sed 's/^/  /')"
done

if [ "$level" -lt 3 ]; then
    number=${lab%%-*}
    echo "Still stuck? make hint LAB=${number#lab} TASK=${task%.*} LEVEL=$((level + 1))"
else
    echo "That was the last. 'make ${lab%%-*}' says what is wrong with what you have."
fi
