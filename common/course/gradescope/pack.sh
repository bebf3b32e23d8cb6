#!/bin/sh
# usage: pack.sh BUILD_DIR ZIP LAB TASKS SEED
# Packs one lab's grader, as sources, with the two scripts that Gradescope runs.
set -eu
. common/make/files.sh
. common/course/copy.sh
build=$1 zip=$2 lab=$3 tasks=$4 seed=$5

case $zip in *.zip) ;; *) die "TO must name a file that ends in .zip, not '$zip'" ;; esac
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sh common/make/choose.sh "$work/choices" labs "$seed" ''
mkdir -p "$work/zip/workbook" "$(dirname -- "$zip")"

copy_files "$work/zip/workbook" Makefile common tests/self/tests.mk
rm -rf "$work/zip/workbook/common/course/template"
copy_lab "$work/zip/workbook" "$lab"
refuse_solutions_in "$work/zip"
install -m 755 common/course/gradescope/setup.sh "$work/zip/setup.sh"
install -m 755 common/course/gradescope/run_autograder.sh "$work/zip/run_autograder"
printf '%s\n' "lab=$lab" "tasks='$tasks'" "seed=$seed" >"$work/zip/settings"

"$build/objects/course" zip "$work/zip" "$work/packed"
update "$zip" <"$work/packed"
echo "Upload $zip as the autograder of $lab, on the base image Ubuntu 22.04."
