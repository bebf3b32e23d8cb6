#!/bin/sh
# usage: mock-toolkit.sh FOLDER RELEASE
# Makes a toolkit of empty files, with an nvcc that answers the set-up scripts as a real one does.
set -eu
mkdir -p "$1"
cd "$1"
mkdir -p bin nvvm/bin lib include/cuda include/cub include/crt
touch nvvm/bin/cicc include/cuda_runtime_api.h include/cuda/atomic include/cub/cub.cuh lib/libcudart_static.a
echo 'extern __DEVICE_FUNCTIONS_DECL__ __device_builtin__ double  rsqrt(double x);' \
    >include/crt/math_functions.h
echo '#if __GNUC__ > 8' >include/crt/host_config.h
case $2 in
12.*) codes='sm_61 sm_75 sm_90' ;;
*) codes='sm_75 sm_90 sm_120' ;;
esac
cat >bin/nvcc <<EOF
#!/bin/sh
echo "\$*" >>"\$MOCKS/nvcc.log"
host=gcc
case \$1 in
--version) exec echo 'Cuda compilation tools, release $2, V$2.1' ;;
--dryrun) exec printf '#\$ _HERE_=%s\n' "\${0%/*}" >&2 ;;
--list-gpu-code) exec printf '%s\n' $codes ;;
-ccbin) host=\$2 ;;
esac
[ "\${MOCK_HOST:-\$host}" != "\$host" ] || exit 0
echo 'host_config.h:143:2: error: #error -- unsupported GNU version!' >&2
exit 1
EOF
chmod +x bin/nvcc
