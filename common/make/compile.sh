#!/bin/sh
# usage: compile.sh LOG OUTPUT EXPORTS COMMAND...
# Compiles or links a student's file. If the file is at fault, that leaves LOG and no OUTPUT. If the
# machine is, it leaves neither and fails. Of an object's symbols only EXPORTS stay visible, so two
# tasks may use the same names.
set -eu
. common/make/files.sh
log=$1 output=$2 exports=$3
shift 3

isolate() {
    [ -n "$exports" ] || return 0
    # shellcheck disable=SC2046,SC2086 # a word for each name
    ld -r --force-group-allocation "$output" -o "$output.whole" &&
        objcopy $(printf -- '--keep-global-symbol=%s ' $exports) "$output.whole" "$output" && rm "$output.whole"
}

# A compiler that meets a full disk may blame the source, and frees its files as it ends.
is_short_of_room() {
    df -Pk "${TMPDIR:-/tmp}" "${output%/*}" | awk 'NR > 1 && $4 < 16384 { short = 1 } END { exit !short }'
}

is_the_machines_fault() {
    case $messages in
    *'CPU time limit exceeded'* | *'due to signal 24'*) false ;;
    *'No space left on device'* | *'Disk quota exceeded'* | *'Input/output error'* | *'File size limit exceeded'* | \
        *'File too large'* | *' due to signal '* | *' signal terminated program '* | *'terminated with signal '*) true ;;
    *[Ee]rror* | *fatal*) { [ "$status" -gt 128 ] && [ "$status" -lt 255 ]; } || is_short_of_room ;;
    *) true ;; # a fault in the code is always named
    esac
}

rm -f "$output" "$log"
status=0
# shellcheck disable=SC3045 # dash and bash both have these limits
messages=$({ ulimit -St 120 || :; ulimit -v 8000000 || :; LC_ALL=C "$@" && isolate; } </dev/null 2>&1) || status=$?
if [ "$status" -ne 0 ]; then
    rm -f "$output"
    ! is_the_machines_fault ||
        die "$output could not be built: a tool was stopped (status $status), or the disk is full. That is no fault of the code, and the next run tries again.
$(printf '%s\n' "$messages" | tail -n 5)"
fi
printf '%s\n' "$messages" >"$log.new"
mv "$log.new" "$log"
