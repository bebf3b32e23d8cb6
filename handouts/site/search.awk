# usage: awk -f search.awk PAGE.html...
# Lists each section's address, page, heading and text for search.js. Doxygen's own search knows only
# names. Hints and folded output are left out, so that a search spoils nothing.
function tidy(words) {
    gsub(/&#9670;|&nbsp;|&#160;|[\\"\t\n]/, " ", words)
    gsub(/  +/, " ", words)
    gsub(/^ | $| File Reference/, "", words)
    return words
}
function end_section() {
    if (tidy(text) != "")
        printf "[\"%s%s\", \"%s\", \"%s\", \"%s\"],\n", page, section, tidy(title), tidy(heading), tidy(text)
    text = heading = ""
}

# A record is a tag and the words after it.
BEGIN { RS = "<"; print "const SECTIONS = [" }
FNR == 1 { end_section(); page = FILENAME; sub(/.*\//, "", page); section = anchor = ""; inside = 0 }
{ tag = substr($0, 1, index($0, ">") - 1); words = substr($0, index($0, ">") + 1) }

tag ~ /^div class="title"/ { title = words }
tag ~ /^div class="(contents|textblock)"/ || tag == "/details" { inside = 1 }
tag ~ /^div (id="nav-path"|class="toc")/ || tag == "details" { inside = 0 }
!inside || tag ~ /"lineno"/ { next }

# A heading's anchor stands in it, or just before it.
tag ~ /^a / && match(tag, /id="[^"]*/) { anchor = "#" substr(tag, RSTART + 4, RLENGTH - 4) }
tag ~ /^h[1-4]/ { end_section(); in_heading = 1 }
tag ~ /^\/h[1-4]/ { section = anchor; in_heading = 0 }
in_heading { heading = heading words; next }
{ text = text (tag ~ /^\/?(td|th|p|div|li)/ ? " " : "") words }

END { end_section(); print "];" }
