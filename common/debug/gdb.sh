#!/bin/sh
# usage: gdb.sh FOLDER GDB_OPTION...
# Runs gdb on what prepare.sh left in FOLDER. An editor's options, such as --interpreter=mi, pass through.
set -eu
folder=$1
shift

# The program's input and output are gdb's, unless an editor is talking to gdb there.
exec 7<&0 8>&1 9>&2
for option; do
    case $option in --interpreter=mi* | -i=mi*) exec 7</dev/null 8>&2 ;; esac
done
for option; do
    case $option in --tty=?*) exec 7<>"${option#*=}" 8>&7 9>&7 ;; esac
done
unset DEBUGINFOD_URLS # or gdb would ask whether to download, and take a command as the answer
eval "exec $(cat "$folder/command")" '"$@"'
