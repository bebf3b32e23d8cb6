#!/bin/sh
# usage: watch.sh SRC LAB FILE VARIABLE=VALUE...
# Runs a lab's command again after every save, or `make run` if there are FILEs. With no LAB, it
# follows whichever lab was saved. It polls, since a folder that is shared with Windows or into a
# container sends no notice of changes.
set -eu
. common/make/files.sh
source=$1 lab=$2 files=$3
shift 3
[ -d "$source" ] || die "SRC names no folder: $source"
trap 'echo; exit 0' INT TERM HUP

sources() {
    find -L "$@" -type f ! -name '.*' \( -name '*.cu' -o -name '*.cuh' -o -name '*.[ch]' -o -name '*.[ch]pp' -o -name '*.cc' \) \
        -printf '%T@ %s %p\n' 2>/dev/null || :
}

# A line for each file: its date, its size and its path, which for a lab starts at the lab's folder.
snapshot() {
    if [ -n "$files" ]; then
        for file in $files; do
            sources "$file"
            sources "$(dirname "$file")" -maxdepth 1 \( -name '*.h' -o -name '*.cuh' -o -name '*.hpp' \)
        done
    else
        (cd -- "$source" && sources "${lab:-lab}"* -maxdepth 4)
    fi | sort
}

# The saved file is $1. A challenge is graded only when it is named.
grade() {
    saved=$1
    shift
    folder=${lab:-${saved%%/*}}
    if [ -n "$files" ]; then
        make run "$@"
    elif [ ! -f "labs/$folder/tasks.txt" ]; then
        make status "$@"
    elif listed "$folder" challenge | cut -d ' ' -f 1 | grep -qxF -e "${saved#*/}"; then
        make "${folder%%-*}" TASK="${saved#*/}" "$@"
    else
        make "${folder%%-*}" "$@"
    fi
}

now=$(snapshot) saved=''
while :; do
    [ ! -t 1 ] || [ "${TERM:-dumb}" = dumb ] || printf '\033[H\033[2J'
    [ -z "$saved" ] || printf '%s was saved at %s.\n\n' "$saved" "$(date +%T)"
    grade "$saved" "$@" || :
    printf '\nWatching %s: save a file to try again, or press Ctrl-C to stop.\n' "${files:-$source/$lab}"
    before=$now
    while [ "$now" = "$before" ]; do
        sleep 0.3
        now=$(snapshot)
    done
    # An editor may save in several steps.
    sleep 0.1
    now=$(snapshot)
    saved=$(printf '%s\n' "$before" "$now" | sort | uniq -u | tail -n 1 | cut -d ' ' -f 3-)
done
