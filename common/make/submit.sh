#!/bin/sh
# usage: submit.sh WORK LAB FOLDER
# Packs the files that were graded, laid out as SRC expects them.
set -eu
. common/make/files.sh
work=$1 lab=$2 archive=$3/${2%%-*}.tar.gz
source=$(cat "$work/source")

untouched_challenges() {
    for file in $(listed "$lab" challenge | cut -d ' ' -f 1); do
        if cmp -s "$source/$lab/$file" "tests/$lab/skeleton/$file"; then echo "$file"; fi
    done
}

files=$(grep -vxF "$(untouched_challenges)" "$work/$lab/taken" | sed "s|^|$lab/|")
if [ -f "$source/$lab/answers.md" ] && [ -n "$(listed "$lab" question)" ]; then
    files=$(printf '%s\n' ${files:+"$files"} "$lab/answers.md")
fi
[ -n "$files" ] || die "there is nothing to pack: $source holds no file of $lab"
mkdir -p "$3"
printf '%s\n' "$files" |
    tar --create --gzip --dereference --force-local --file "$archive.new" --directory "$source" \
        --verbatim-files-from --files-from -
mv "$archive.new" "$archive"
echo "Packed in $archive:"
printf '%s\n' "$files" | sed 's/^/  /'
