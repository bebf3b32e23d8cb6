#!/bin/sh
# Makes an apt repository in $MOCKS/apt. Its Jansson returns 42, which it gets from a second
# library; its -dev package depends on a third package, which nobody should download.
set -eu

# pack NAME DEPENDS
pack() {
    mkdir -p "$1/DEBIAN"
    chmod 755 "$1/DEBIAN"
    printf '%s\n' "Package: $1" "Version: 99" "Architecture: $(dpkg --print-architecture)" \
        "Maintainer: nobody" "Description: a mock" ${2:+"Depends: $2"} >"$1/DEBIAN/control"
    dpkg-deb -Zgzip --build "$1" "$1.deb" >/dev/null 2>&1
    cat "$1/DEBIAN/control"
    printf '%s\n' "Filename: ./$1.deb" "Size: $(wc -c <"$1.deb")" \
        "SHA256: $(sha256sum "$1.deb" | cut -d' ' -f1)" ''
}

mkdir -p "$MOCKS/apt"
cd "$MOCKS/apt"
lib=usr/lib/x86_64-linux-gnu
mkdir -p libanswer1/$lib libjansson4/$lib libjansson-dev/usr/include
echo 'int answer(void) { return 42; }' |
    gcc -shared -fPIC -x c - -Wl,-soname,libanswer.so.1 -o libanswer1/$lib/libanswer.so.1
echo 'int answer(void); int json_object(void) { return answer(); }' |
    gcc -shared -fPIC -x c - -x none libanswer1/$lib/libanswer.so.1 -Wl,-soname,libjansson.so.4 \
        -o libjansson4/$lib/libjansson.so.4
echo 'int json_object(void);' >libjansson-dev/usr/include/jansson.h
{
    pack libanswer1 ''
    pack libjansson4 libanswer1
    pack libjansson-dev 'libjansson4, libbaggage-dev'
    pack libbaggage-dev ''
} >Packages
rm libbaggage-dev.deb
