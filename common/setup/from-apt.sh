# shellcheck shell=sh disable=SC2154 # variables are shared with fetch.sh
# Stages a part from the distribution's own packages, without root: apt runs with an index of its
# own under .deps/, and the packages are unpacked, not installed.

index_stamp=.deps/.apt/refreshed

configure_apt() {
    apt_config=$PWD/$work/apt.conf
    mkdir -p .deps/.apt/lists/partial
    # The system's hooks are cleared because they expect root.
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
    [ -z "$(find "$index_stamp" -mmin -60 2>/dev/null)" ] || return 0
    say "Fetching apt's list of packages: usually 10 to 30 MB, into .deps/.apt"
    # Translations, icons and file lists are of no use here.
    apt-config dump Acquire::IndexTargets | grep -v '::deb::Packages' |
        sed -n 's/::MetaKey .*/::DefaultEnabled "false";/p' >>"$apt_config"
    # One dead source among several does no harm, so a failure matters only if a package is unknown.
    apt_get update >.deps/.apt/update.log 2>&1 || :
}

available() {
    apt-cache -c "$apt_config" policy "$1" 2>/dev/null | grep -q 'Candidate: [0-9]'
}

# Newer releases renamed some libraries when time_t grew to 64 bits.
t64_name() {
    if available "$1t64"; then echo "$1t64"; else echo "$1"; fi
}

# The packages $@, and those of their dependencies that are absent or out of date. The C library
# and gcc's own libraries stay as installed: the loader and the compiler must match them.
with_dependencies() {
    apt_get install --simulate "$@" >"$work/plan" 2>&1 || die "$(apt_errors "$work/plan")"
    echo "$@"
    absent='s/^Inst ([^ ]+) \(.*/\1/p'
    outdated='s/^Inst (z?lib[^ ]+) \[.*/\1/p'
    unwanted='/^Inst (libc[6-]|[^ ]*-dev |lib([a-z]+san|atomic|cc1|gcc|gomp|itm|quadmath|stdc).*\] \()/d'
    case $part in
    g++-*) sed -En "$absent" "$work/plan" ;;
    *) sed -En "$unwanted; $absent; $outdated" "$work/plan" ;;
    esac
}

# unpack_packages TITLE RUNTIME_PACKAGES HEADER_PACKAGES
# The dependencies of a -dev package serve static linking, so they are left out.
unpack_packages() {
    for package in $2 $3; do
        if available "$package"; then continue; fi
        grep '^[EW]: ' .deps/.apt/update.log | head -n 1 >&2
        die "apt does not know $package: offline, or, on Ubuntu, 'universe' is not enabled."
    done
    # shellcheck disable=SC2086
    packages="${2:+$(with_dependencies $2)}"
    # shellcheck disable=SC2086
    packages=$(printf '%s\n' $packages $3 | sort -u)
    # shellcheck disable=SC2086
    (
        cd "$work/downloads" || exit
        apt_get download --print-uris $packages >../uris
        cut -d ' ' -f 3 ../uris >../sizes
        announce "$1 ($(wc -l <../sizes) of the distribution's packages)" ../sizes
        apt_get download $packages >../download.log 2>&1 || die "$(apt_errors ../download.log)"
    )
    for file in "$work"/downloads/*.deb; do dpkg-deb --extract "$file" "$work/unpacked"; done
}

# Gathers the shared libraries into lib/. BLAS and LAPACK lie a folder deeper than the rest, and
# an installation would link them into place with update-alternatives.
gather_libraries() {
    mkdir -p "$stage/lib"
    for folder in "$work"/unpacked/lib/*-linux-* "$work/unpacked/usr/lib" \
        "$work"/unpacked/usr/lib/*-linux-* "$work"/unpacked/usr/lib/*-linux-*/blas \
        "$work"/unpacked/usr/lib/*-linux-*/lapack; do
        for file in "$folder"/*.so "$folder"/*.so.*; do
            case $(readlink "$file" || :) in
            ../*) ln --logical --force "$file" "$stage/lib" 2>/dev/null && continue ;; # it would dangle there
            esac
            [ ! -e "$file" ] || cp --no-dereference --link --force "$file" "$stage/lib"
        done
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

# g++ finds its files relative to itself, so it works where it is unpacked, given its own copy of
# gcc's headers.
stage_host_compiler() {
    for major in $(seq "${part#g++-}" -1 7) "${part#g++-}"; do
        if available "g++-$major"; then break; fi
    done
    unpack_packages "g++ $major, for nvcc" "g++-$major" "libgcc-$major-dev"
    mv "$work/unpacked/usr" "$stage"
    mkdir "$stage/bin"
    ln -s "../usr/bin/g++-$major" "$stage/bin/g++"
    # nvcc gives it .c files too. If that gcc is installed, its C compiler was not fetched.
    if have "gcc-$major"; then
        ln -sf "$("gcc-$major" -print-prog-name=cc1)" "$(dirname "$(find "$stage" -name cc1plus)")"
    fi
}

stage_gdb() {
    if available gdb-minimal; then package=gdb-minimal; else package=gdb; fi
    unpack_packages gdb $package ''
    gather_libraries
    mv "$work/unpacked/usr" "$stage"
    install -D "$setup/launcher.sh" "$stage/bin/gdb"
}

# stage_program PACKAGE [PROGRAM]
stage_program() {
    unpack_packages "$(part_title "$part")" "$1" ''
    gather_libraries
    mv "$work/unpacked/usr" "$stage"
    install -D "$setup/launcher.sh" "$stage/bin/${2:-$1}"
}

# The interpreter comes whole even if some of it is installed, since it cannot use two library folders.
stage_pip() {
    name=$(apt-cache -c "$apt_config" depends python3 2>/dev/null | sed -n 's/.*Depends: \(python3\.[0-9]*\)$/\1/p')
    name=${name:-python3}
    modules=python3-pip-whl
    [ "$name" != python3.10 ] || modules="$modules python3-distutils" # the pip of that age imports it
    unpack_packages "$(part_title pip)" "$name-minimal lib$name-minimal lib$name-stdlib" "$modules"
    gather_libraries
    mv "$work/unpacked/usr" "$stage"
    ln -s "$name" "$stage/usr/bin/python3"
    install -D "$setup/launcher.sh" "$stage/bin/python3"
    "$stage/bin/python3" -m zipfile --extract "$stage"/usr/share/python-wheels/pip-*.whl "$stage/usr/lib/$name"
    # Debian's pip insists on the system's certificates, which a minimal system lacks.
    printf '%s\n' '' 'import os' 'where = lambda usual=where: os.environ.get("SSL_CERT_FILE") or usual()' \
        >>"$stage/usr/lib/$name/pip/_vendor/certifi/__init__.py"
}

stage_system_part() {
    update_index
    rm -f "$index_stamp" # so that a failure below is retried with a new index
    case $part in
    criterion) stage_library libcriterion3 libcriterion-dev criterion ;;
    jansson) stage_library libjansson4 libjansson-dev jansson ;;
    lapack)
        stage_library 'liblapacke liblapack3 libblas3' 'liblapacke-dev libblas-dev' \
            lapacke lapack blas
        [ -e "$stage/include/cblas.h" ] || ln -s cblas-netlib.h "$stage/include/cblas.h"
        ;;
    libdw) stage_library "$(t64_name libdw1) $(t64_name libelf1)" 'libdw-dev libelf-dev' dw elf ;;
    libpng) stage_library "$(t64_name libpng16-16)" libpng-dev png16 ;;
    libarchive) stage_library "$(t64_name libarchive13)" libarchive-dev archive ;;
    libcsv) stage_library libcsv3 libcsv-dev csv ;;
    libunistring) stage_library "$(available libunistring5 && echo libunistring5 || echo libunistring2)" libunistring-dev unistring ;;
    bubblewrap) stage_program bubblewrap bwrap ;;
    g++-*) stage_host_compiler ;;
    gdb) stage_gdb ;;
    gdbserver) stage_program gdbserver ;;
    pip) stage_pip ;;
    gnuplot) stage_program gnuplot-nox ;;
    doxygen | patch) stage_program "$part" ;;
    doxygen-theme)
        unpack_packages "$(part_title "$part")" '' 'doxygen-awesome-css libjs-katex fonts-katex'
        mv "$work/unpacked/usr/share" "$stage"
        ;;
    certificates)
        unpack_packages "$(part_title "$part")" '' ca-certificates
        cat "$work"/unpacked/usr/share/ca-certificates/*/*.crt >"$stage/bundle.crt"
        ;;
    esac
    touch "$index_stamp"
}
