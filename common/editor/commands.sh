#!/bin/sh
# usage: commands.sh TOOLCHAIN OUTFILE
# Writes the compile commands that editors read. They are nvcc's; .clangd adapts them to clang.
set -eu
. common/make/files.sh
toolchain=$1 outfile=$2

escape() {
    sed 's/["\\]/\\&/g'
}
directory="\"directory\": \"$(pwd | escape)\""
if grep -qsF "$directory" "$outfile" && [ -z "$(find "$0" "$toolchain" labs/*/tasks.txt -newer "$outfile")" ]; then exit; fi

# clang would look for the C++ library beside the newest gcc, and nvcc's may be an older or a fetched one.
nvcc=$(setting "$toolchain" NVCC_COMMAND)
case $nvcc in *' -ccbin '*) host=${nvcc#* -ccbin } ;; *) host=gcc ;; esac
library=$(eval "$host -x c++ -E -v /dev/null" 2>&1 | sed -n "s|^ \(/[^']*/c++/[^']*\)\$|-isystem '\1'|p" | tr '\n' ' ')
includes="-Icommon $(setting "$toolchain" CUDA_CPPFLAGS) $(setting "$toolchain" DEPS_CPPFLAGS)"

for folder in labs solutions tests common handouts; do
    [ ! -d $folder ] || find $folder -name '*.c' -o -name '*.cu' -o -name '*.cuh'
done | LC_ALL=C grep -x '[[:alnum:]_./-]*' | sort |
    DIRECTORY=$directory C=$(printf '%s\n' "gcc -std=gnu11 $includes" | escape) \
        CUDA=$(printf '%s\n' "$nvcc -std=c++17 $library$includes -isystem '$(setting "$toolchain" CUDA_INCLUDE_DIR)/cccl'" | escape) awk '
    {
        command = ENVIRON[/\.c$/ ? "C" : "CUDA"]
        if (match($0, /lab[0-9][0-9]-[^\/]*/))
            command = command " -Ilabs/" substr($0, RSTART, RLENGTH)
        if (/^(common|tests)\//)
            command = command " -D_GNU_SOURCE -Icommon/sim -Icommon/grader -Icommon/bench -Itests/self/support"
        printf "%s{%s, \"file\": \"%s\", \"command\": \"%s -c %s\"}", NR == 1 ? "[" : ",\n", ENVIRON["DIRECTORY"], $0, command, $0
    }
    END { print "]" }' >"$outfile.new"
mv "$outfile.new" "$outfile"
