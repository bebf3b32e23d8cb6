#!/bin/sh
# Installed as bin/gdb beside a fetched gdb, to show it where its libraries and its Python are.
top=$(realpath "$(dirname "$0")/..")
export LD_LIBRARY_PATH="$top/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
for python in "$top"/usr/lib/python3*/os.py; do
    [ ! -f "$python" ] || export PYTHONHOME="$top/usr"
done
exec "$top/usr/bin/gdb" "$@"
