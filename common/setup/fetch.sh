#!/bin/sh
# usage: fetch.sh FOLDER...
# Fetches the parts that belong in these folders of .deps/ (see part_folder in parts.sh).
set -eu
. common/setup/base.sh
. common/setup/parts.sh
. common/setup/from-apt.sh
. common/setup/from-conda.sh

# announce WHAT BYTES
announce() {
    say "Fetching $1: $(awk "BEGIN { printf \"%.1f\", $2 / 1e6 }") MB, into $destination"
}

# The part is put together in $stage and appears by one rename, so it is never seen half done.
fetch() {
    destination=$1 part=${1##*/} stage=$work/part
    [ ! -d "$destination" ] || return 0
    rm -rf "$work/downloads" "$work/unpacked"
    mkdir -p "$stage" "$work/downloads" "$work/unpacked"
    case $destination in
    .deps/cuda-*) stage_cuda_part ;;
    *) stage_system_part ;;
    esac
    mkdir -p "${destination%/*}"
    mv "$stage" "$destination"
}

mkdir -p .deps
exec 9>.deps/.lock
if ! flock --nonblock 9; then
    say "Waiting for another make to finish fetching."
    flock 9
fi
rm -rf .deps/.fetching.* # left by a run that was killed
make_work_folder .deps/.fetching
configure_apt

for folder; do
    case $folder in .deps/cuda-*) find_certificates ;; esac
    fetch "$folder"
done
