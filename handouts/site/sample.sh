#!/bin/sh
# usage: sample.sh STAGE SRC COMMAND
# Prints what a page's make command prints on the simulator, with SRC's files as the student's work.
# Exits with 0 if the command succeeded, 10 if it failed, and 11 if this copy cannot run it.
set -eu
stage=$1 source=$2 command=$3
site=$(dirname "$stage")
build=$(dirname "$site")
name=$(printf %s "$command" | tr -cs 'A-Za-z0-9' -)

lab=$(printf %s "$command" | sed -nE 's/^make (lab|.*LAB=)([0-9]+).*/\2/p')
[ -z "$lab" ] || grep -q "^lab$lab-" "$stage/labs-in-order" || exit 11

# A students' copy has no solutions to run, but its release may have kept what they printed.
if [ "$source" = solutions ] && [ ! -d solutions ]; then
    cat "handouts/right-runs/$name.txt" 2>/dev/null && exit
    exit 11
fi

# Never labs/ itself, which holds whatever the reader has written.
work=$source
if [ "$source" != solutions ]; then
    work=$build/objects/samples/work-$(basename "${source:-skeletons}")
    mkdir -p "$work"
    cp -R "$stage/reference/labs/." "$work"
    [ -z "$source" ] || cp -R "$source/." "$work"
fi

make() {
    command make BUILD_DIR="$build" WERROR="$WERROR" CC="$CC" BACKEND=sim SRC="$work" "$@"
}

run() {
    status=0
    (eval "$command") </dev/null >"$kept.raw" 2>&1 || status=10
    { echo $status && sed "/^make: \*\*\*/d; s|$work\([/.]\)|labs\1|g" "$kept.raw"; } >"$kept.$$"
    rm "$kept.raw"
}

# Output is kept until the command, the examples that it names or the workbook changes.
named=$(printf %s "$command" | grep -o 'handouts/[^ '\'']*' || :)
# shellcheck disable=SC2086 # a word for each file
kept=$build/objects/samples/$({
    echo "$command $source" && cat "$stage/workbook.sum" && find -L $source $named "$0" -type f -exec sha1sum {} + | sort
} | sha1sum | cut -c 1-20)
if [ ! -f "$kept" ]; then
    run
    mv "$kept.$$" "$kept"
fi

sed 1d "$kept"
[ "$source" != solutions ] || sed 1d "$kept" >"$site/right-runs/$name.txt"
exit "$(sed q "$kept")"
