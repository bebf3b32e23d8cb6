#!/bin/sh
# usage: stage.sh WORK LAB...
# Copies a student's task files and own headers into WORK, and lists them in WORK/LAB/taken. Make
# builds from the copies: they change only when the text does, whatever the originals' dates, and
# their paths hold no spaces. A #line at the top keeps the original's name in every message.
set -eu
. common/make/files.sh
work=$1
shift
source=$(cat "$work/source")

copy() {
    {
        printf '#line 1 "%s"\n' "$(printf %s "$1" | sed 's/["\\]/\\&/g')"
        LC_ALL=C sed '1s/^\xEF\xBB\xBF//' <"$1"
    } | update "$2"
}

own_headers() {
    [ -d "$source/$lab" ] || return 0
    skipped=$({ listed "$lab" given && echo "$tasks"; } | tr ' ' '\n')
    (cd -- "$source/$lab" && find -L . -maxdepth 3 -type f ! -path './program/*' ! -name '.*' \
        \( -name '*.h' -o -name '*.cuh' -o -name '*.hpp' \) -printf '%P\n') |
        sort | grep -vxF "$skipped" || :
}

for lab; do
    tasks=$(listed "$lab" 'task|challenge' | cut -d ' ' -f 1)
    mkdir -p "$work/$lab/text"
    rm -rf "$work/$lab/headers"
    mkdir "$work/$lab/headers"
    {
        for task in $tasks; do
            if [ -f "$source/$lab/$task" ]; then
                copy "$source/$lab/$task" "$work/$lab/text/$task"
                echo "$task"
            else
                copy "tests/$lab/skeleton/$task" "$work/$lab/text/$task"
            fi
        done
        own_headers | while IFS= read -r header; do
            mkdir -p "$work/$lab/headers/$(dirname -- "$header")"
            copy "$source/$lab/$header" "$work/$lab/headers/$header"
            printf '%s\n' "$header"
        done
    } >"$work/$lab/taken"
    for given in $(listed "$lab" given); do
        copy "labs/$lab/$given" "$work/$lab/headers/$given"
    done
    find "$work/$lab/headers" -type f -exec sha1sum {} + | sort | update "$work/$lab/headers.sum"
done
