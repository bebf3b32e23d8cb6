#!/bin/sh
# usage: submit.sh WORK LAB FOLDER
# Packs the files that were graded, laid out as SRC expects them.
set -eu
. common/make/files.sh
work=$1 lab=$2 archive=$3/${2%%-*}.tar.gz
source=$(cat "$work/source")

[ -s "$work/$lab/taken" ] || die "there is nothing to pack: $source holds no file of $lab"
mkdir -p "$3"
sed "s|^|$lab/|" "$work/$lab/taken" |
    tar --create --gzip --dereference --force-local --file "$archive.new" --directory "$source" \
        --verbatim-files-from --files-from -
mv "$archive.new" "$archive"
echo "Packed in $archive:"
sed "s|^|  $lab/|" "$work/$lab/taken"
