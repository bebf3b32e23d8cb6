# shellcheck shell=sh disable=SC2154 # variables are shared with fetch.sh
# Unpacks the wheels pinned in wheels.txt. pip fetches them, from the index that its settings name.

export PYTHONDONTWRITEBYTECODE=1 # a fetched folder is never changed

# Sets $python to one that has pip, and is new enough for the conda client.
find_pip() {
    find_certificates
    python=python3
    if python3 -c 'import pip, ssl, sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then return; fi
    fetch "$system_deps/pip"
    python=$system_deps/pip/bin/python3
}

# unpack_wheels FOLDER
unpack_wheels() {
    find_pip
    awk '{ print $3, "--hash=sha256:" $2 }' "$work/pins" >"$work/requirements.txt"
    [ -z "${SSL_CERT_FILE:-}" ] || export PIP_CERT="${PIP_CERT:-$SSL_CERT_FILE}"
    if ! TMPDIR=$PWD/$work PIP_REQUIRE_VIRTUALENV=0 "$python" -m pip download --quiet --no-input \
        --disable-pip-version-check --no-cache-dir --retries 2 --no-deps --only-binary :all: \
        --require-hashes --requirement "$work/requirements.txt" --dest "$work/downloads" \
        >"$work/download.log" 2>&1 </dev/null; then
        die "pip: $(first_errors "$work/download.log")"
    fi
    for file in "$work"/downloads/*.whl; do
        "$python" -m zipfile --extract "$file" "$1" 2>"$work/unzip.log" || die "$(tail -n 1 "$work/unzip.log")"
        rm "$file"
    done
}

stage_conda_client() {
    pinned_wheels any conda-client >"$work/pins"
    announce "a conda client (py-rattler, through pip)" "$work/pins"
    unpack_wheels "$stage"
}
