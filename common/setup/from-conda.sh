# shellcheck shell=sh disable=SC2154 # variables are shared with fetch.sh
# Unpacks the conda-forge packages pinned in conda-packages.txt. They come from the mirror that the
# user names, or through the user's conda client, or through a client library that pip fetches.

# conda_specs FORMAT: each package's name, version and build, as \1, \2 and \3 of FORMAT.
conda_specs() {
    sed -E "s|.*/(.*)-([^-]*)-([^-]*)\.conda$|$1|" "$work/pins"
}

download_from_mirror() {
    case $CONDA_FORGE_MIRROR in https:*) find_certificates ;; esac
    while read -r _ _ path; do
        "$apt_helper" -c "$apt_config" -o "Acquire::https::CaInfo=${SSL_CERT_FILE:-}" download-file \
            "$CONDA_FORGE_MIRROR/$path" "$PWD/$work/downloads/${path##*/}" >"$work/download.log" 2>&1 </dev/null ||
            die "$(apt_errors "$work/download.log")"
    done <"$work/pins"
}

# Its environment and its cache are put in $work, so that the user's own stay as they are.
download_with_installed_client() {
    client=$(command -v micromamba || command -v mamba || command -v conda) || return
    # shellcheck disable=SC2046 # a word for each package
    CONDA_PKGS_DIRS=$PWD/$work/downloads CONDA_REGISTER_ENVS=false \
        CONDA_SUBDIR=linux-64 "$client" create --yes --quiet --prefix "$PWD/$work/downloads/environment" \
        --download-only --no-deps --override-channels --channel conda-forge $(conda_specs '\1=\2=\3') \
        >"$work/download.log" 2>&1 </dev/null && return
    say "${client##*/} failed, so another client is tried: $(first_errors "$work/download.log")"
    rm -rf "$work/downloads"
    mkdir "$work/downloads"
    return 1
}

download_with_fetched_client() {
    find_pip
    fetch "$system_deps/conda-client"
    conda_specs '\1 ==\2 \3' | PYTHONPATH=$system_deps/conda-client "$python" "$setup/conda-download.py" \
        "$work/downloads" >"$work/download.log" 2>&1 || die "conda-forge: $(tail -n 1 "$work/download.log")"
}

# number_at FILE OFFSET BYTES: a little-endian number.
number_at() {
    od -An -tu"$3" -j"$2" -N"$3" "$1" | tr -d ' '
}

# A .conda file is a zip archive that stores pkg-*.tar.zst uncompressed. Walking its headers
# spares us unzip.
print_payload() {
    offset=0
    while [ "$(number_at "$1" "$offset" 4)" = $((0x04034b50)) ]; do
        size=$(number_at "$1" $((offset + 18)) 4)
        name=$((offset + 30))
        extra=$((name + $(number_at "$1" $((offset + 26)) 2)))
        data=$((extra + $(number_at "$1" $((offset + 28)) 2)))
        [ "$size" != $((0xffffffff)) ] || size=$(number_at "$1" $((extra + 12)) 8) # zip64
        if [ "$(tail -c +$((name + 1)) "$1" | head -c 4)" = pkg- ]; then
            tail -c +$((data + 1)) "$1" | head -c "$size"
            return
        fi
        offset=$((data + size))
    done
    die "$1 is not a conda package."
}

unpack_conda_packages() {
    if [ -n "${CONDA_FORGE_MIRROR:-}" ]; then
        download_from_mirror
    else
        download_with_installed_client || download_with_fetched_client
    fi
    while read -r _ sha256 path; do
        file=$(find "$work/downloads" -name "${path##*/}" -print -quit)
        [ -n "$file" ] || die "conda-forge did not supply ${path##*/}."
        [ "$(sha256sum <"$file")" = "$sha256  -" ] || die "${path##*/} has the wrong checksum, so it was thrown away."
        print_payload "$file" >"$work/payload.tar.zst"
        "$apt_helper" cat-file "$work/payload.tar.zst" | tar -x --no-same-owner -C "$work/unpacked"
        rm "$file" "$work/payload.tar.zst"
    done <"$work/pins"
}
