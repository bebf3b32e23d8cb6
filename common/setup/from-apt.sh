# shellcheck shell=sh disable=SC2154 # variables are shared with fetch.sh
# Stages a part from the distribution's own packages, without root: apt runs with an index of its
# own under .deps/, and the packages are unpacked, not installed.

configure_apt() {
    apt_config=$PWD/$work/apt.conf
    mkdir -p .deps/.apt/lists/partial
    # The system's hooks expect root, and only the list of packages is of use here.
    cat >"$apt_config" <<EOF
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear AptCli::Hooks;
#clear Binary::apt::AptCli::Hooks;
Dir::State::Lists "$PWD/.deps/.apt/lists";
Dir::Cache "$PWD/$work";
Dir::Cache::pkgcache "pkgcache.bin";
Dir::Log "$PWD/$work";
APT::Sandbox::User "$(id -un 2>/dev/null || echo root)";
APT::Install-Recommends "false";
Acquire::GzipIndexes "true";
Acquire::Retries "1";
Acquire::http::Timeout "15";
Acquire::https::Timeout "15";
EOF
    [ -z "${SSL_CERT_FILE:-}" ] || echo "Acquire::https::CaInfo \"$SSL_CERT_FILE\";" >>"$apt_config"
}

apt_get() {
    apt-get -c "$apt_config" -q "$@" </dev/null
}

apt_errors() {
    { grep '^[EW]: ' "$1" || cat "$1"; } | head -n 3
}

update_index() {
    [ ! -f "$work/update.log" ] || return 0
    say "Fetching apt's list of packages: usually 10 to 30 MB, into .deps/.apt"
    for target in $(apt-config dump Acquire::IndexTargets | cut -d: -f5,7 --output-delimiter=:: -s |
        sed -n 's/^\(deb[a-z-]*::[A-Za-z0-9-]*\) .*/\1/p'); do
        [ "$target" = deb::Packages ] ||
            echo "Acquire::IndexTargets::$target::DefaultEnabled \"false\";" >>"$apt_config"
    done
    # One dead source among several does no harm, so a failure matters only if a package is unknown.
    apt_get update >"$work/update.log" 2>&1 || :
}

available() {
    apt-cache -c "$apt_config" policy "$1" 2>/dev/null | grep -q 'Candidate: [0-9]'
}

# The packages $@, and those of their dependencies that are not installed in any version.
with_dependencies() {
    apt_get install --simulate "$@" >"$work/plan" 2>&1 || die "$(apt_errors "$work/plan")"
    echo "$@"
    sed -n 's/^Inst \([^ ]*\) (.*/\1/p' "$work/plan"
}

# unpack_packages TITLE RUNTIME_PACKAGES HEADER_PACKAGES
# The dependencies of a -dev package serve static linking, so they are left out.
unpack_packages() {
    for package in $2 $3; do
        available "$package" || die "$(grep '^[EW]: ' "$work/update.log" | head -n 2)" \
            "apt does not know $package: offline, or, on Ubuntu, 'universe' is not enabled."
    done
    # shellcheck disable=SC2086
    packages="${2:+$(with_dependencies $2)}"
    # shellcheck disable=SC2086
    packages=$(printf '%s\n' $packages $3 | sort -u)
    # shellcheck disable=SC2086
    (
        cd "$work/downloads" || exit
        apt_get download --print-uris $packages >../uris
        announce "$1 ($(wc -l <../uris) of the distribution's packages)" \
            "$(awk '{ bytes += $3 } END { printf "%.0f", bytes }' ../uris)"
        apt_get download $packages >../download.log 2>&1 || die "$(apt_errors ../download.log)"
    )
    for file in "$work"/downloads/*.deb; do dpkg-deb --extract "$file" "$work/unpacked"; done
}

# Gathers the shared libraries into lib/. BLAS and LAPACK lie a folder deeper than the rest, and
# an installation would link them into place with update-alternatives.
gather_libraries() {
    mkdir -p "$stage/lib"
    for file in "$work"/unpacked/lib/*-linux-*/*.so.* "$work"/unpacked/usr/lib/*.so.* \
        "$work"/unpacked/usr/lib/*-linux-*/*.so.* "$work"/unpacked/usr/lib/*-linux-*/blas/*.so.* \
        "$work"/unpacked/usr/lib/*-linux-*/lapack/*.so.*; do
        [ ! -e "$file" ] || cp --no-dereference --link "$file" "$stage/lib"
    done
}

# Makes libNAME.so, the name that -lNAME looks for.
add_linker_names() {
    for name; do
        for file in "$stage/lib/lib$name".so.*; do break; done
        ln -sf "${file##*/}" "$stage/lib/lib$name.so"
    done
}

# stage_library RUNTIME_PACKAGES HEADER_PACKAGES NAME...
stage_library() {
    unpack_packages "$(part_title "$part")" "$1" "$2"
    shift 2
    gather_libraries
    add_linker_names "$@"
    mv "$work/unpacked/usr/include" "$stage"
    for file in "$stage"/include/*-linux-*/*.h; do
        [ ! -e "$file" ] || mv "$file" "$stage/include"
    done
}

# gcc finds its files relative to itself, so it works where it is unpacked.
stage_host_compiler() {
    for major in $(seq "${part#g++-}" -1 7) "${part#g++-}"; do
        if available "g++-$major"; then break; fi
    done
    unpack_packages "g++ $major, for nvcc" "g++-$major" ''
    mv "$work/unpacked/usr" "$stage"
    mkdir "$stage/bin"
    ln -s "../usr/bin/g++-$major" "$stage/bin/g++"
}

stage_gdb() {
    if available gdb-minimal; then package=gdb-minimal; else package=gdb; fi
    unpack_packages gdb $package ''
    gather_libraries
    mv "$work/unpacked/usr" "$stage"
    install -D "$setup/gdb-launcher.sh" "$stage/bin/gdb"
}

stage_system_part() {
    update_index
    case $part in
    criterion) stage_library libcriterion3 libcriterion-dev criterion ;;
    jansson) stage_library libjansson4 libjansson-dev jansson ;;
    lapack)
        stage_library 'liblapacke liblapack3 libblas3' 'liblapacke-dev libblas-dev' \
            lapacke lapack blas
        [ -e "$stage/include/cblas.h" ] || ln -s cblas-netlib.h "$stage/include/cblas.h"
        ;;
    g++-*) stage_host_compiler ;;
    gdb) stage_gdb ;;
    certificates)
        unpack_packages "$(part_title "$part")" '' ca-certificates
        cat "$work"/unpacked/usr/share/ca-certificates/*/*.crt >"$stage/bundle.crt"
        ;;
    esac
}
