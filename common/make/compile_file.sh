#!/bin/sh
# usage: compile_file.sh OBJECT FLAGS_FILE BACKEND SOURCE COMMAND... -- NVCCFLAGS...
# Compiles one of FILE's sources, unless the command and the text of all that it read are unchanged.
set -eu
object=$1 flags=$2 backend=$3 source=$4
shift 4

# The code is for the device at hand, so the user's choice of architecture is set aside.
is_users='' skips='' architecture='' debugs=''
for word; do
    shift
    case $skips:$is_users:$backend:$word in
    yes:*) skips='' architecture="$architecture $word" ;;
    ::*:--) is_users=yes ;;
    :yes:*:-arch | :yes:*:-code | :yes:*:-gencode | :yes:*:--gpu-architecture | \
        :yes:*:--gpu-code | :yes:*:--generate-code) skips=yes architecture="$architecture $word" ;;
    :yes:*:-arch=* | :yes:*:-code=* | :yes:*:-gencode=* | :yes:*:--gpu-architecture=* | \
        :yes:*:--gpu-code=* | :yes:*:--generate-code=*) architecture="$architecture $word" ;;
    :yes:sim:-dlto) ;;
    *) set -- "$@" "$word" ;;
    esac
    case $word in -G | --device-debug) debugs=yes ;; esac
done

# -G brings its own line numbers, and nvcc warns if it is given both.
for word; do
    shift
    [ "$debugs:$word" = yes:-lineinfo ] || set -- "$@" "$word"
done
set -- "$@" -Icommon -c "$source"

fingerprint() {
    printf '%s\n' "$@"
    # A dependency file escapes spaces as xargs expects.
    sed '1s/^[^:]*://; s/\\$//' "$object.includes" | xargs sha1sum "$flags"
}

# Tells code that needs a newer GPU from code that is wrong.
explain_failure() {
    for word; do
        shift
        case $word in -gencode | arch=compute_*) ;; *) set -- "$@" "$word" ;; esac
    done
    # shellcheck disable=SC2086 # several words
    if [ "$backend" = sim ] && [ -n "$architecture" ] && "$@" $architecture -o "$object" >/dev/null 2>&1; then
        rm "$object"
        echo "$source:1: error: the simulator has compute capability 8.0, and what the errors above name needs$architecture [unsupported]"
        echo "  This is the simulator's limit, not a mistake in the code: a GPU can run it."
    fi >&2
    exit 1
}

if [ -f "$object" ] && fingerprint "$@" 2>/dev/null | cmp -s - "$object.sum"; then exit; fi
rm -f "$object" "$object.sum"
"$@" -MMD -MF "$object.includes" -o "$object" || explain_failure "$@"
fingerprint "$@" >"$object.sum" 2>/dev/null || rm "$object.sum"
