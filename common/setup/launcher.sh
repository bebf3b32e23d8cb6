#!/bin/sh
# Installed in bin/ under the name of a fetched program, to show it its libraries and its Python.
top=$(realpath "$(dirname "$0")/..")
export LD_LIBRARY_PATH="$top/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
for python in "$top"/usr/lib/python3*/os.py; do
    [ ! -f "$python" ] || export PYTHONHOME="$top/usr"
done
exec "$top/usr/bin/${0##*/}" "$@"
