#!/bin/sh
# usage: fetch.sh FOLDER...
# Fetches the parts that belong in these folders of .deps/ (see part_folder in parts.sh).
set -eu
. common/setup/base.sh
. common/setup/parts.sh
. common/setup/from-apt.sh
. common/setup/from-pip.sh
. common/setup/from-conda.sh
. common/setup/cuda.sh

# announce WHAT SIZES: each line of the file SIZES starts with the bytes of one download.
announce() {
    say "Fetching $1: $(awk '{ bytes += $1 } END { printf "%.1f", bytes / 1e6 }' "$2") MB, into $destination"
}

# A minimal system has no certificates for HTTPS, but apt can get them: it checks signatures.
find_certificates() {
    [ ! -s "${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}" ] || return 0
    fetch "$system_deps/certificates"
    export SSL_CERT_FILE="$PWD/$system_deps/certificates/bundle.crt"
}

# The part is put together in $stage and appears by one rename, so it is never seen half done.
# A subshell with a $work of its own lets one part fetch another, such as its client, on the way.
fetch() (
    destination=$1 part=${1##*/}
    [ ! -d "$destination" ] || exit 0
    work=$work/$part stage=$work/part
    mkdir -p "$stage" "$work/downloads" "$work/unpacked"
    case $destination in
    .deps/cuda-*) stage_cuda_part ;;
    */conda-client) stage_conda_client ;;
    *) stage_system_part ;;
    esac
    mkdir -p "${destination%/*}"
    mv "$stage" "$destination"
    rm -rf "$work"
)

mkdir -p .deps
take_turn .deps/.lock
rm -rf .deps/.fetching.* # left by a run that was killed
make_work_folder .deps/.fetching
configure_apt

for folder; do fetch "$folder"; done
