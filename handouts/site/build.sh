#!/bin/sh
# usage: build.sh BUILD_DIR
# Builds the site in BUILD_DIR/handouts/html. The last good site stays until a new one is whole.
set -eu
. common/make/files.sh
build=$1
site=$build/handouts
export STAGE="$site/stage"
toolchain=$build/toolchain.mk
doxygen=$(setting "$toolchain" DOXYGEN) share=$(setting "$toolchain" THEME_SHARE)

mkdir -p "$site" "$build/objects/samples"
exec 9<"$site"
flock 9
rm -rf "$STAGE" "$site/right-runs"
mkdir -p "$STAGE/blocks" "$STAGE/reference" "$site/right-runs"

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

# Each page becomes a comment in one file, whose order is that of the site's menu.
weave() {
    "$build/objects/weave" "$STAGE" "$@" >"$STAGE/woven"
    { echo "/** <!-- $1 -->" && sed 's/^/ * /' "$STAGE/woven" && echo ' */'; } >>"$STAGE/pages.dox"
}

stage_pages() {
    { setting "$toolchain" TOOLCHAIN_ID && find Makefile common -path common/course -prune -o -type f -exec sha1sum {} + | LC_ALL=C sort; } >"$STAGE/workbook.sum"
    weave handouts/README.md
    weave handouts/primer.md
    while read -r lab; do weave "handouts/labs/$lab.md" "$lab"; done <"$STAGE/labs-in-order"
    for page in handouts/topics/*.md handouts/findings/*.md handouts/glossary.md handouts/guide/*.md handouts/reference.md; do weave "$page"; done
}

run_doxygen() {
    # The layout and the frame are this Doxygen's own, with our menu, and KaTeX in place of MathJax.
    "$doxygen" -l "$STAGE/layout.xml"
    sed -i -e '/<\/navindex>/r handouts/site/menu.xml' -e '/<navindex>/,/<\/navindex>/d' "$STAGE/layout.xml"
    "$doxygen" -w html "$STAGE/frame.html" "$STAGE/footer.html" "$STAGE/unused.css" handouts/site/Doxyfile
    sed '/^[$]mathjax/d; /^[$]extrastylesheet/r handouts/site/head.html' "$STAGE/frame.html" >"$STAGE/header.html"
    {
        cat handouts/site/Doxyfile
        printf '%s\n' "HTML_HEADER = $STAGE/header.html" "LAYOUT_FILE = $STAGE/layout.xml"
        # Newer Doxygens have looks of their own that fight the theme, and older ones refuse the settings.
        "$doxygen" -s -g - | sed -nE 's/^(HTML_COLORSTYLE) .*/\1 = LIGHT/p
            s/^(HTML_COPY_CLIPBOARD|HTML_CODE_FOLDING|PAGE_OUTLINE_PANEL) .*/\1 = NO/p'
    } | "$doxygen" - 2>"$STAGE/warnings" || echo 'Doxygen failed.' >>"$STAGE/warnings"
    cat "$STAGE/warnings" >&2
    [ ! -s "$STAGE/warnings" ] || die "the site must build with no warning"
}

add_theme_and_pictures() {
    html=$(realpath "$STAGE/html") katex=$share/javascript/katex theme=$share/doxygen-awesome-css
    mkdir -p "$html/katex/fonts"
    cp "$katex/katex.min.js" "$katex/katex.min.css" "$katex/contrib/auto-render.js" "$html/katex"
    cp "$katex"/fonts/*.woff2 "$html/katex/fonts"
    cp "$theme"/*.css "$theme"/*darkmode-toggle.js handouts/site/*.css handouts/site/*.js "$html"
    (cd handouts && find . -path ./html -prune -o \( -name '*.svg' -o -name '*.png' \) -exec cp --parents -t "$html" {} +)
}

echo "Running the handouts' examples; the first time, this takes a minute or two."
stage_reference
stage_pages
run_doxygen
find "$STAGE/html" -maxdepth 1 -name '*.html' ! -name '*_source.html' ! -name 'globals*' ! -name 'dir_*' ! -name 'pages*' ! -name 'files*' |
    LC_ALL=C sort | xargs -d '\n' awk -f handouts/site/search.awk >"$STAGE/html/sections.js"
add_theme_and_pictures
rm -rf "$site/html"
mv "$STAGE/html" "$site/html"
echo "Open $site/html/index.html in a browser."
