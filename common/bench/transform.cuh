/* out[i] = operation(a[i], b[i]) by NVIDIA's library: CUB, or Thrust where the toolkit is older
 * than cub::DeviceTransform. */
#ifndef TRANSFORM_CUH
#define TRANSFORM_CUH

#include "cuda_check.h"

#if __has_include(<cub/device/device_transform.cuh>)
#include <cub/device/device_transform.cuh>
#else
#include <thrust/execution_policy.h>
#include <thrust/transform.h>
#endif

template <typename Item, typename Operation>
static void library_transform(const Item *a, const Item *b, Item *out, size_t n,
                              Operation operation) {
#if __has_include(<cub/device/device_transform.cuh>)
    CUDA_CHECK(
        cub::DeviceTransform::Transform(cuda::std::make_tuple(a, b), out, (int64_t)n, operation));
#else
    thrust::transform(thrust::cuda::par_nosync, a, a + n, b, out, operation);
#endif
}

#endif
