#!/bin/sh
# usage: run_autograder [FOLDER]
# Gradescope runs this as root for each submission. FOLDER holds submission/, and gets results/.
set -eu
top=${1:-/autograder}
results=$top/results/results.json
lab='' tasks='' seed=''

mkdir -p "$top/results"
chown root "$top" /autograder
chmod go-rwx "$top" /autograder
echo '{"score": 0, "output": "The autograder failed before it had a result; tell the instructor."}' >"$results"

# shellcheck disable=SC1091 # pack.sh writes it
. /autograder/source/settings
cd /autograder/source/workbook
rm -rf "$top/graded"
# Within Gradescope's defaults, 10 minutes and 768 MB, so that a task is stopped before the container is.
seconds=$((500 / $(echo "$tasks" | wc -w)))
printf '%s\n' "SEED=$seed" | timeout 580 build/objects/course gradescope "$results" "KIT=build/kits/$lab" "LAB=$lab" \
    "TASKS=$tasks" "FROM=$top/submission" "TO=$top/graded" SANDBOX=user "TASK_SECONDS=$seconds" TASK_MEMORY_MB=600
