#!/bin/sh
# usage: link.sh CUDA_INCLUDE_DIR OUTPUT COMMAND...
# Links against the simulator. Each of NVIDIA's functions that it lacks gets a stand-in, which
# reports the function as unsupported if it is ever called.
set -eu
headers=$1 output=$2
shift 2

LC_ALL=C "$@" -o "$output" 2>"$output.errors" && exit

echo 'void sim_missing_function(const char *name);' >"$output.missing.c"
# NVIDIA's names have a prefix and then a capital, unlike a user's `cube`.
missing=$(sed -n "s/.*undefined reference to .\(\(__cuda\|cu\|nv\|nccl\|npp\)[a-z]*[A-Z][A-Za-z0-9_]*\)'\$/\1/p" "$output.errors" | sort -u)

# With a default stream for each thread, the same functions go by longer names.
for name in $(echo "$missing" | grep '_pt[ds][sz]$'); do
    set -- "$@" "-Wl,--defsym=$name=${name%_pt??}" -Wl,--defsym=sim_has_thread_streams=1
done

for name in $(echo "$missing" | sed 's/_pt[ds][sz]$//' | sort -u); do
    case $name in
    __cuda* | cublas* | cusolver* | curand*) ;;
    *) grep -qswF -e "$name" -e "${name%_v[0-9]}" "$headers"/*.h || continue ;;
    esac
    echo "__attribute__((weak)) void $name(void) { sim_missing_function(\"${name%_v[0-9]}\"); }"
done >>"$output.missing.c"
LC_ALL=C "$@" -w "$output.missing.c" -Wl,--undefined=sim_missing_function -o "$output"
