#!/bin/sh
# usage: sample.sh STAGE SRC COMMAND
# Prints what a page's make command prints on the simulator, with SRC's files as the student's work.
# A line before that says 'succeeded', 'failed', or 'withheld' if this copy cannot run it.
set -eu
stage=$1 source=$2 command=$3
site=$(dirname "$stage")
build=$(dirname "$site")
right_run=right-runs/$(printf %s "$command" | tr -cs 'A-Za-z0-9' -).txt

withhold() { echo withheld && exit; }

number=$(printf %s "$command" | sed -nE 's/^make (lab|.*LAB=)([0-9]+).*/\2/p')
lab=$(grep "^lab$number-" "$stage/labs-in-order") || [ -z "$number" ] || withhold

# A students' copy has no solutions to run, but its release may have kept what they printed.
if [ "$source" = solutions ] && [ ! -d solutions ]; then
    [ -f "handouts/$right_run" ] || withhold
    echo succeeded
    exec cat "handouts/$right_run"
fi

# The files that the output depends on, besides those in workbook.sum.
inputs() {
    echo "$0"
    for named in $(printf %s "$command" | grep -o "handouts/[^ ']*"); do
        find "$named" && find "$(dirname "$named")" -name '*.h'
    done
    [ -n "$lab" ] || return 0
    find common/grader "tests/$lab" "labs/$lab/program" "labs/$lab/tasks.txt" ${source:+"$source/$lab"} -type f
    find "labs/$lab" -maxdepth 1 -name '*.h'
}

# shellcheck disable=SC2317 # the command calls it
make() {
    command make BUILD_DIR="$build" WERROR="$WERROR" CC="$CC" BACKEND=sim SRC="$work" "$@"
}

# Prints how it ended, then the output. The work is never labs/, where the reader's own lies.
run() {
    work=$source
    if [ "$source" != solutions ]; then
        work=$site/student
        rm -rf "$work"
        cp -R "$stage/reference/labs" "$work"
        [ -z "$source" ] || cp -R "$source/." "$work"
    fi
    if (eval "$command") </dev/null >"$site/output" 2>&1; then echo succeeded; else echo failed; fi
    sed "/^make: \*\*\*/d; s| SRC=$work||; s|$work\([/.]\)|labs\1|g" "$site/output"
}

key=$({ echo "$command $source" && inputs | LC_ALL=C sort | xargs -d '\n' sha1sum; } | cat - "$stage/workbook.sum" | sha1sum)
kept=$build/objects/samples/${key%% *}
result=$(if [ -f "$kept" ]; then cat "$kept"; else run; fi)

# A failure that the machine caused, as when its disk is full, must not be kept.
case $result in
succeeded* | *' error: '*'['*']'*) printf '%s\n' "$result" >"$kept.$$" && mv "$kept.$$" "$kept" ;;
esac

[ "$source" != solutions ] || printf '%s\n' "$result" | sed 1d >"$site/$right_run"
printf '%s\n' "$result"
