#!/bin/sh
# usage: update.sh NEWER_RELEASE
# Brings a later release into this copy. Each release lists its files' checksums in .release, which
# tells the student's changes from the instructor's. An interrupted update can be run again.
set -eu
. common/make/files.sh
from=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
tab=$(printf '\t')

if [ -f "$from" ]; then
    mkdir "$work/unpacked"
    case $from in
    *.zip) unzip -q "$from" -d "$work/unpacked" ;;
    *) tar --extract --force-local --file "$from" --directory "$work/unpacked" ;;
    esac || die "cannot unpack $from; unpack it yourself, and give the folder as FROM"
    from=$(dirname "$(find "$work/unpacked" -maxdepth 2 -name .release | grep . || echo "$work/unpacked/none")")
fi
[ -f "$from/.release" ] || die "$1 is not a release: it has no file .release"
[ ! -d solutions ] || die "this is the instructor's workbook; update works in a student's copy"
tr -d '\r' <"$from/.release" >"$work/new"
{ tr -d '\r' <.release || echo 'released 0'; } >"$work/old" 2>/dev/null
head -qn 1 "$work/old" "$work/new" | LC_ALL=C sort --check=quiet ||
    die "$1 is older than this copy, so nothing was changed"
! grep -q '  /\|  \.\./\|/\.\./' "$work/new" || die "$1 names files outside the workbook"
tail -n +2 "$work/new" | (cd -- "$from" && sha1sum --check --quiet --strict) ||
    die "$1 is incomplete or was changed, so nothing was taken from it; fetch it again"

# A release may hold only some of the labs. The others stay, and stay on the list.
tail -n +2 "$work/old" | while read -r sum path; do
    case $path in
    labs/lab*/* | tests/lab*/*) lab=${path#*/} && lab=${lab%%/*} ;;
    handouts/labs/lab*.md) lab=$(basename "$path" .md) ;;
    handouts/examples/lab*/*) lab=${path#*/*/} && lab=${lab%%/*} ;;
    handouts/right-runs/* | handouts/html/*) lab=none ;;
    *) continue ;;
    esac
    set -- "$from/labs/$lab"*
    [ -d "$1" ] || grep -qF "  $path" "$work/new" || printf '%s  %s\n' "$sum" "$path"
done >"$work/staying"
cat "$work/staying" >>"$work/new"

unused_name() {
    name=$1 number=1
    while [ -e "$name" ] && ! cmp -s "$name" "$2"; do number=$((number + 1)) name=$1.$number; done
    printf %s "$name"
}

# With today's date, so that make builds from it.
take() {
    mkdir -p "$(dirname "$2")"
    cp -- "$from/$1" "$2.$$"
    mv "$2.$$" "$2"
}

# Everything in labs/ is the student's to change, except what the graders rely on.
is_students() {
    case $1 in
    labs/*/tasks.txt) return 1 ;;
    labs/*) ! listed "$(echo "$1" | cut -d / -f 2)" given "$(realpath -- "$from")" | grep -qwF "${1##*/}" ;;
    *) return 1 ;;
    esac
}

# Each file's old checksum, its new one and its path, with - for a checksum that it lacks.
awk 'FNR > 1 { path = substr($0, 43); paths[path]; sums[FILENAME == ARGV[1], path] = $1 }
    END { for (path in paths) printf "%s\t%s\t%s\n", sums[1, path] ? sums[1, path] : "-",
        sums[0, path] ? sums[0, path] : "-", path }' "$work/old" "$work/new" | sort -k 3 >"$work/plan"

changed=0
while IFS=$tab read -r old new path; do
    [ "$old" != "$new" ] || { [ ! -e "$path" ] && [ -f "$from/$path" ]; } || continue
    present=-
    [ ! -f "$path" ] || present=$(sha1sum <"$path" | cut -c 1-40)
    [ "$present" != "$new" ] || continue
    if [ "$present" != - ] && [ "$present" != "$old" ]; then
        [ "$new" != - ] || continue
        if is_students "$path"; then
            beside=$(unused_name "$path.new" "$from/$path")
            take "$path" "$beside"
            echo "$path is your work, and stays; the new version is beside it as ${beside##*/}"
            continue
        fi
        kept=$(unused_name "$path.mine" "$path")
        cp -p "$path" "$kept"
        echo "$path is replaced; the version that you had changed is beside it as ${kept##*/}"
    fi
    case $path in labs/*/tasks.txt) [ -e "$path" ] || echo "New: $(dirname "$path")" ;; esac
    if [ "$new" = - ]; then rm "$path"; else take "$path" "$path"; fi
    changed=$((changed + 1))
done <"$work/plan"

update .release <"$work/new"
echo "Files updated: $changed. Your own work is as you left it."
