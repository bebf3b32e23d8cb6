#!/bin/sh
# Gradescope runs this once, as root, to build the image: it gets the tools and builds the kit.
set -eu
export DEBIAN_FRONTEND=noninteractive
umask 022
lab=''
# shellcheck disable=SC1091 # pack.sh writes it
. /autograder/source/settings

apt-get update -qq
apt-get install -qq -y --no-install-recommends make gcc g++ libc6-dev ca-certificates \
    libcriterion-dev libjansson-dev libdw-dev libarchive-dev libcsv-dev libunistring-dev liblapacke-dev

# Students' code must reach the compiler, and nothing else of the workbook.
mkdir -p /opt/workbook-tools
cd /autograder/source/workbook
ln -sfn /opt/workbook-tools .deps
make kit LAB="$lab"
chmod -R a+rX,go-w /opt/workbook-tools

# An image in which the skeletons cannot be graded should fail now, and not on a student.
mkdir -p /tmp/trial/submission
cp "tests/$lab/skeleton/"* /tmp/trial/submission
sh ../run_autograder /tmp/trial
if grep -q 'autograder failed' /tmp/trial/results/results.json; then
    cat /tmp/trial/results/results.json
    exit 1
fi
rm -rf /tmp/trial
