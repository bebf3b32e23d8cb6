#!/bin/sh
# Packs a mock toolkit and a mock conda client as wheels in $MOCKS/wheels, and prints wheels.txt.
set -eu

# pack NAME FOLDER ROW...
pack() {
    name=$1 folder=$2 wheel=$1-1-py3-none-any.whl
    shift 2
    mkdir "$name-1.dist-info"
    printf '%s\n' 'Metadata-Version: 2.1' "Name: $name" 'Version: 1' >"$name-1.dist-info/METADATA"
    echo 'Wheel-Version: 1.0' >"$name-1.dist-info/WHEEL"
    python3 -m zipfile --create "$wheel" "$folder" "$name-1.dist-info"
    for row; do echo "$row $(sha256sum "$wheel" | cut -d ' ' -f 1) $name==1"; done
}

mkdir -p "$MOCKS/wheels/rattler"
cd "$MOCKS/wheels"
sh "$MOCKS/mock-toolkit.sh" nvidia/cu13 13.0
pack nvcc nvidia '13.0 toolkit x86_64 3500000' '13.0 toolkit aarch64 4500000'

cat >rattler/__init__.py <<'EOF'
from types import SimpleNamespace
class Client:
    def default_client(): pass
class Gateway:
    def __init__(self, **settings): pass
    async def query(self, channels, platforms, specs, recursive):
        names = [spec.replace(" ==", "-").replace(" ", "-") + ".conda" for spec in specs]
        return [[SimpleNamespace(file_name=name, url=f"{platforms[0]}/{name}") for name in names]]
EOF
cat >rattler/package_streaming.py <<'EOF'
import os, shutil
async def download_to_path(client, url, path):
    shutil.copy(f"{os.environ['MOCKS']}/conda/{url}", path)
EOF
pack client rattler 'any conda-client x86_64 1500000'
