#!/bin/sh
# Copies the packages that it is asked for from $MOCKS/conda to its cache, as `micromamba create` does.
set -eu
mkdir -p "$CONDA_PKGS_DIRS/channel"
for word; do
    case $word in
    *=*=*) cp "$MOCKS/conda/linux-64/$(echo "$word" | tr '=' -).conda" "$CONDA_PKGS_DIRS/channel" ;;
    esac
done
