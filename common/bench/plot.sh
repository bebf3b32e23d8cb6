#!/bin/sh
# usage: plot.sh TOOLCHAIN REPORT [PROGRAM]
# Draws REPORT/bench/plots.dat. After a benchmark's PROGRAM, which is linked anew for each run, it
# draws only what that run wrote, and a missing gnuplot is no failure.
set -eu
. common/make/files.sh
toolchain=$1 report=$2 program=${3:-}
data=$report/bench/plots.dat

# To find and gnuplot, a name that starts with - or | is not a file's.
case $data in /*) ;; *) data=./$data ;; esac

if [ -z "$program" ]; then
    [ -f "$data" ] || die "there is no $data, which 'make bench' writes"
    sh common/setup/ensure.sh "$toolchain" gnuplot
elif [ -z "$(find "$data" -newer "$program" 2>/dev/null)" ]; then
    exit 0
elif ! sh common/setup/ensure.sh "$toolchain" gnuplot 2>/dev/null; then
    echo "No plots, for want of gnuplot. Where it can be had: make plots REPORT='$report'"
    exit 0
fi
LC_ALL=C.UTF-8 "$(setting "$toolchain" GNUPLOT)" --default-settings -c common/bench/plots.gp "${data%/*}"
echo "Plots: $report/bench/*.svg"
