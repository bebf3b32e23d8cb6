#!/bin/sh
# usage: release.sh BUILD_DIR TO LABS WORKFLOW
# Makes the students' copy. It appears whole or not at all, and .release lists its files for update.sh.
set -eu
. common/make/files.sh
. common/course/copy.sh
build=$1 to=$(realpath --canonicalize-missing -- "$2")
labs=$(labs_named "$3")
workflow=${4:-}
case $workflow in '' | github) ;; *) die "WORKFLOW must be github, or left out; not '$workflow'" ;; esac

[ ! -e "$to" ] || [ -z "$(ls -A "$to")" ] ||
    die "$2 is not empty. Release into a new folder; 'make update FROM=that-folder' brings an earlier release up to date"
case $to/ in
"$(pwd -P)"/common/* | "$(pwd -P)"/tests/* | "$(pwd -P)"/labs/* | "$(pwd -P)"/handouts/*)
    die "TO must lie outside the workbook's own folders"
    ;;
esac
mkdir -p "${to%/*}/"
work=$(mktemp -d "$to.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
copy=$work/workbook
mkdir "$copy"

cp -Rp .gitignore .gitattributes .clang-format .clangd .vscode .devcontainer "$copy"
copy_files "$copy" Makefile common handouts
cp common/course/student-readme.md "$copy/README.md"
for part in LICEN[CS]E* tests/* tests/self/*; do
    case $part in tests/self | tests/lab*) continue ;; esac
    [ ! -e "$part" ] || [ -e "$part/needs-solutions" ] || copy_files "$copy" "$part"
done
rm -rf "$copy/common/course/template" # it holds a solution of its own
for lab in $labs; do
    copy_lab "$copy" "$lab"
    rm -rf "$copy/tests/$lab/hidden"
    [ -z "$(listed "$lab" question)" ] || answer_sheet "$lab" >"$copy/labs/$lab/answers.md"
done
if [ -n "$workflow" ]; then
    # An elective that the release names is set work.
    mkdir -p "$copy/.github/workflows"
    sed "s/make check/&${3:+ LAB=all}/" common/course/workflow.yml >"$copy/.github/workflows/grade.yml"
fi
for lab in $(labs_named all); do
    [ -d "$copy/labs/$lab" ] ||
        rm -rf "$copy/handouts/labs/$lab.md" "$copy/handouts/examples/${lab%%-*}"
done
refuse_solutions_in "$copy"

# Of the solutions, the handouts show only what the labs' programs print. The students' site is
# built in their copy, where there is nothing else to show.
if [ -d solutions ]; then
    make BUILD_DIR="$build" WERROR="$WERROR" handouts >/dev/null
    cp -R "$build/handouts/right-runs" "$copy/handouts"
    for lab in $(labs_named all); do
        [ -d "$copy/labs/$lab" ] || rm -f "$copy/handouts/right-runs/$lab"-*
    done
fi
deps=$(realpath --canonicalize-missing .deps)
mkdir -p "$copy/build" "$deps"
[ ! -d "$build/objects" ] || cp -RpH "$build/objects" "$build/toolchain.mk" "$copy/build"
ln -s "$deps" "$copy/.deps"
make -C "$copy" --no-print-directory WERROR="$WERROR" handouts >/dev/null
mv "$copy/build/handouts/html" "$copy/handouts/html"
rm -r "$copy/build" "$copy/.deps"

{
    date -u '+released %Y-%m-%dT%H:%M:%S'
    (cd "$copy" && find . -type f -printf '%P\0' | LC_ALL=C sort -z | xargs -0 sha1sum)
} >"$work/list"
mv "$work/list" "$copy/.release"
mv -T "$copy" "$to"
echo "$2 holds $(echo "$labs" | cut -d - -f 1 | xargs), with no solutions. Students start at handouts/html/index.html."
