#!/bin/sh
# usage: copydetect.sh WORKBOOK ARGUMENT...
# Runs copydetect: the one on PATH, or else one that pip installs into the workbook's .deps/.
set -eu
# shellcheck source=common/make/files.sh
. "$1/common/make/files.sh"
version=0.5.0
deps=$1/.deps
shift

! command -v copydetect >/dev/null || exec copydetect "$@"
advice="install copydetect $version (pipx install copydetect), so that it is on PATH"
python=$(python3 -c 'import pip, sys; print(sys.implementation.cache_tag)' 2>/dev/null) ||
    die "there is no python3 with pip; $advice"
folder=$deps/copydetect-$version-$python
if [ ! -d "$folder" ]; then
    [ "${FETCH:-yes}" = yes ] || die "FETCH=no turns fetching off; $advice"
    echo "Fetching copydetect $version and its libraries, through pip, into $folder."
    mkdir -p "$deps"
    work=$(mktemp -d "$folder.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --no-input --disable-pip-version-check \
        --no-warn-conflicts --no-compile --only-binary :all: --target "$work/packages" "copydetect==$version" || die "pip failed; $advice"
    mv -T "$work/packages" "$folder"
fi
PYTHONPATH=$folder python3 -m copydetect "$@"
