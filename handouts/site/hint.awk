# usage: awk -v task=FILE -v level=N -f hint.awk hints.txt
# Prints the text of one hint. A hint starts with its number, and goes on over indented lines.
{ sub(/^\357\273\277/, ""); sub(/[ \t\r]+$/, "") }
/^#/ || /^$/ { next }
/^\[.*\]$/ { in_task = $0 == "[" task "]"; wanted = 0; next }
/^[0-9]+\. / { wanted = in_task && $1 == level "."; sub(/^[0-9]+\./, "") }
wanted { sub(/^[ \t]+/, ""); print }
