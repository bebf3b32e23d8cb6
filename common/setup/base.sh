# shellcheck shell=sh disable=SC2034 # the variables are for the scripts that source this one
# Names and small helpers for every set-up script. All of them run from the workbook's top folder.
#
# A "part" is one thing that can be missing. What is fetched for it goes into a folder of its own
# under .deps/, which appears whole or not at all and is never changed afterwards.

export LC_ALL=C # the tools' messages are searched, so they must be in English
CC=${CC:-gcc}
setup=common/setup
apt_helper=/usr/lib/apt/apt-helper

# A distribution's libraries suit only that release, and a container may share this folder.
# shellcheck disable=SC1091
system=$([ ! -r /etc/os-release ] || . /etc/os-release; echo "${ID:-linux}-${VERSION_ID:-rolling}")
system_deps=.deps/$system

# Messages go to standard error, so that a caller can capture answers.
say() {
    printf '%s\n' "$@" >&2
}

die() {
    say "$@"
    exit 1
}

have() {
    command -v "$1" >/dev/null 2>&1
}

# contains LIST WORD
contains() {
    case " $1 " in *" $2 "*) return 0 ;; esac
    return 1
}

# Prints $1 as one shell word, in quotes only if it needs them.
quoted() {
    case $1 in
    '' | *[!A-Za-z0-9_./+-]*) printf "'%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")" ;;
    *) printf %s "$1" ;;
    esac
}

# Waits until no other script holds the lock file $1, and holds it until this one ends.
take_turn() {
    exec 9>>"$1"
    flock --nonblock 9 && return
    say "Waiting for another make to finish setting up."
    flock 9
}

# has_room FOLDER. It writes, since df knows nothing of quotas.
has_room() {
    room=0
    { head -c 8M /dev/zero >"$1/.room.$$"; } 2>/dev/null || room=1
    rm -f "$1/.room.$$"
    return $room
}

# A full disk leaves the tools' logs empty, so nothing else may have named it.
clean_up() {
    [ "$1" -eq 0 ] || has_room "$work" || say "The disk that holds $(realpath "${work%/*}") is full. Make room, and try again."
    rm -rf "$work"
}

# Sets $work to a new folder beside $1, and removes it however the script ends.
make_work_folder() {
    work=$(mktemp -d "$1.XXXXXX")
    trap 'clean_up $?' EXIT
    trap 'exit 130' HUP INT TERM
}

# Fetching leans on apt, which downloads, verifies and decompresses with nothing else installed.
has_apt() {
    have apt-get && have dpkg-deb && [ -x "$apt_helper" ]
}
