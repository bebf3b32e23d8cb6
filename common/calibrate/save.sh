#!/bin/sh
# usage: save.sh FOLDER CARD PROGRAM
# Keeps what the calibrating program prints as FOLDER/CARD.txt. With no CARD, the GPU gives the name.
set -eu
. common/make/files.sh
folder=$1 card=$2 program=$3

case $card in
*[!a-z0-9-]*) die "a card's name has only small letters, digits and hyphens, unlike '$card'" ;;
esac
text=$("$program") || die "the GPU could not be measured, so no card was written"
if [ -z "$card" ]; then
    card=$(printf '%s\n' "$text" | LC_ALL=C tr '[:upper:]' '[:lower:]' |
        sed -n 's/nvidia \|geforce \|tesla //g; s/^title //p' | LC_ALL=C tr -cs 'a-z0-9\n' -)
    card=${card%-}
fi
printf '%s\n' "$text" | update "$folder/$card.txt"
echo "Wrote $folder/$card.txt. CARD=$card now estimates times for this GPU, on any machine."
