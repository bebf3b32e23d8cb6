#!/bin/sh
# usage: compile.sh LOG OUTPUT EXPORTS RENAMES COMMAND...
# Compiles a student's file. A failure is the task's, not the build's: it leaves LOG and no OUTPUT.
# Of an object's symbols only EXPORTS stay visible, so two tasks may use the same names. The file
# RENAMES lists symbols to rename, as objcopy takes them.
set -eu
log=$1 output=$2 exports=$3 renames=$4
shift 4

isolate() {
    [ -n "$exports" ] || return 0
    ld -r --force-group-allocation "$output" -o "$output.whole"
    # shellcheck disable=SC2046,SC2086 # a word for each name
    objcopy --redefine-syms="$renames" $(printf -- '--keep-global-symbol=%s ' $exports) "$output.whole" "$output"
    rm "$output.whole"
}

rm -f "$output"
# shellcheck disable=SC3045 # dash and bash both have these limits
if ! (ulimit -t 120 && ulimit -v 8000000 || : && LC_ALL=C "$@" -o "$output" && isolate) </dev/null >"$log.new" 2>&1; then
    rm -f "$output"
fi
mv "$log.new" "$log"
