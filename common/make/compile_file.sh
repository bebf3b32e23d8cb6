#!/bin/sh
# usage: compile_file.sh OBJECT FLAGS_FILE COMMAND...
# Compiles one of FILE's sources, unless the command and the text of all that it read are unchanged.
set -eu
object=$1 flags=$2
shift 2

fingerprint() {
    printf '%s\n' "$@"
    # A dependency file escapes spaces as xargs expects.
    sed '1s/^[^:]*://; s/\\$//' "$object.includes" | xargs sha1sum "$flags"
}

if [ -f "$object" ] && fingerprint "$@" 2>/dev/null | cmp -s - "$object.sum"; then exit; fi
rm -f "$object" "$object.sum"
"$@" -MMD -MF "$object.includes" -o "$object"
fingerprint "$@" >"$object.sum" 2>/dev/null || rm "$object.sum"
