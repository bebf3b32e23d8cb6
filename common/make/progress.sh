#!/bin/sh
# usage: progress.sh WHAT COMMAND...
# Runs a command. At a terminal, once it has taken two seconds, one line below its output says what
# is going on: WHAT, or whatever was last written to the file $WORKBOOK_PROGRESS.
set -eu
what=$1
shift
if [ ! -t 1 ] || [ ! -t 2 ] || [ "${TERM:-dumb}" = dumb ]; then exec "$@"; fi

WORKBOOK_PROGRESS=$(mktemp)
export WORKBOOK_PROGRESS
echo "$what" >"$WORKBOOK_PROGRESS"
escape=$(printf '\033')
erase=$(printf '\r\033[K')

# Short enough not to wrap, after which it could not be erased.
tick() {
    seconds=2
    sleep 2
    while kill -0 $$ 2>/dev/null; do
        ! read -r latest <"$WORKBOOK_PROGRESS" || what=$latest
        printf '%s[%d s] %.68s' "$erase" "$seconds" "$what" >&2
        sleep 1
        seconds=$((seconds + 1))
    done
}

# shellcheck disable=SC2317 # the trap calls it
finish() {
    kill "$ticker" 2>/dev/null || :
    printf %s "$erase" >&2
    rm -f "$WORKBOOK_PROGRESS" "$WORKBOOK_PROGRESS.status"
}

tick 9<&- &
ticker=$!
trap finish EXIT
trap 'exit 130' HUP INT TERM

# Behind a pipe the compilers no longer colour their own messages.
red="${escape}[1;31m" plain="${escape}[0m"
[ -z "${NO_COLOR:-}" ] || red='' plain=''
{
    status=0
    "$@" || status=$?
    echo $status >"$WORKBOOK_PROGRESS.status"
} 2>&1 | LC_ALL=C sed -uE "s/(^|: )(error):/\\1$red\\2:$plain/; s/^/$erase/"
exit "$(cat "$WORKBOOK_PROGRESS.status")"
