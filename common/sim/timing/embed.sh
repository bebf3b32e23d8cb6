#!/bin/sh
# usage: embed.sh FILE...
# Prints the C that holds these cards' files; see cards.h.
set -eu

literal() {
    od -An -v -to1 | sed 's/ /\\/g; s/.*/"&"/'
    echo '"",'
}

echo 'const char *const card_files[] = {'
for file; do
    printf %s "$(basename "$file" .txt)" | literal
    literal <"$file"
done
echo '0};'
