#!/bin/sh
# usage: build.sh BUILD_DIR
# Builds the site in BUILD_DIR/handouts/html. The last good site stays until a new one is whole.
set -eu
. common/make/files.sh
build=$1
site=$build/handouts
export STAGE="$site/stage"
tool() { sed -n "s/^$1 := //p" "$build/toolchain.mk"; }
doxygen=$(tool DOXYGEN) share=$(tool THEME_SHARE)

mkdir -p "$site" "$build/objects/samples"
exec 9<"$site"
flock 9
rm -rf "$STAGE" "$site/right-runs"
mkdir -p "$STAGE/pages" "$STAGE/blocks" "$STAGE/reference" "$site/right-runs"

for list in labs/lab*/tasks.txt; do
    lab=$(basename "$(dirname "$list")")
    echo "$(listed "$lab" order) $lab"
done | sort -n | cut -d ' ' -f 2 >"$STAGE/labs-in-order"

# The reference takes the tasks from the graders' skeletons: labs/ may hold somebody's answers.
stage_reference() {
    cp --parents common/*.h common/sim/sim.h "$STAGE/reference"
    while read -r lab; do
        for file in $(listed "$lab" given); do cp --parents "labs/$lab/$file" "$STAGE/reference"; done
        find "labs/$lab" -path '*/program/*.cu' -exec cp --parents -t "$STAGE/reference" {} +
        cp "tests/$lab/skeleton/"* "$STAGE/reference/labs/$lab"
    done <"$STAGE/labs-in-order"
}

# Each page becomes one comment. Doxygen orders pages as their files are ordered.
count=100
weave() {
    count=$((count + 1))
    "$STAGE/weave" "$STAGE" "$@" >"$STAGE/woven"
    { echo '/**' && sed 's/^/ * /' "$STAGE/woven" && echo ' */'; } >"$STAGE/pages/$count-$(basename "$1" .md).dox"
}

stage_pages() {
    # shellcheck disable=SC2086 # CC may be several words
    $CC -std=c11 -D_GNU_SOURCE -Wall -Wextra -Wshadow -Wmissing-prototypes ${WERROR:+-Werror} -Icommon/sim \
        handouts/site/weave/*.c common/sim/base/alloc.c -o "$STAGE/weave"
    find Makefile common tests/grader tests/lab* labs/*/program labs/*/tasks.txt labs/*/*.h -type f -exec sha1sum {} + |
        sort >"$STAGE/workbook.sum"
    tool TOOLCHAIN_ID >>"$STAGE/workbook.sum"
    weave handouts/README.md
    weave handouts/primer.md
    while read -r lab; do weave "handouts/labs/$lab.md" "$lab"; done <"$STAGE/labs-in-order"
    for page in handouts/findings/*.md handouts/glossary.md handouts/guide/*.md handouts/reference.md; do weave "$page"; done
}

echo "Running the handouts' examples; the first time, this takes a minute or two."
stage_reference
stage_pages

# The pages' frame is this Doxygen's own, with KaTeX in place of a MathJax from the web.
"$doxygen" -w html "$STAGE/frame.html" "$STAGE/footer.html" "$STAGE/unused.css" handouts/site/Doxyfile
sed '/^[$]mathjax/d; /^[$]extrastylesheet/r handouts/site/head.html' "$STAGE/frame.html" >"$STAGE/header.html"
{
    cat handouts/site/Doxyfile
    echo "HTML_HEADER = $STAGE/header.html"
    # From 1.9.5, Doxygen has a dark mode of its own, which would fight the theme's.
    "$doxygen" -s -g - | sed -n 's/^\(HTML_COLORSTYLE\|HTML_COPY_CLIPBOARD\|PAGE_OUTLINE_PANEL\) .*/\1 = NO/p' | sed 's/STYLE = NO/STYLE = LIGHT/'
} | "$doxygen" - 2>"$STAGE/warnings" || echo 'Doxygen failed' >>"$STAGE/warnings"
[ ! -s "$STAGE/warnings" ] || die "Doxygen warns:
$(cat "$STAGE/warnings")"

html=$STAGE/html katex=$share/javascript/katex
mkdir -p "$html/katex/fonts"
cp "$katex/katex.min.js" "$katex/katex.min.css" "$katex/contrib/auto-render.js" "$html/katex"
cp "$katex"/fonts/*.woff2 "$html/katex/fonts"
cp "$share"/doxygen-awesome-css/doxygen-awesome*.css "$share"/doxygen-awesome-css/*darkmode-toggle.js \
    handouts/site/handouts.css handouts/site/handouts.js "$html"
pictures=$(realpath "$html")
(cd handouts && find . -path ./html -prune -o \( -name '*.svg' -o -name '*.png' \) -exec cp --parents -t "$pictures" {} +)

rm -rf "$site/html"
mv "$html" "$site/html"
echo "Open $site/html/index.html in a browser."
