# shellcheck shell=sh
# Shared by the scripts of this folder.

die() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# Writes standard input to $1 unless that already holds it, so its date says when it last changed.
update() {
    cat >"$1.$$"
    if cmp -s "$1.$$" "$1"; then rm "$1.$$"; else mv "$1.$$" "$1"; fi
}

# The words after KEY, a pattern, on its lines of a lab's task list: listed LAB KEY [WORKBOOK]
listed() {
    awk -v key="$2" -f common/make/tasks.awk "${3:+$3/}labs/$1/tasks.txt"
}

# A variable of the toolchain.mk $1: setting FILE NAME
setting() {
    sed -n "s/^$2 := //p" "$1"
}
