/* What nvcc has built in and clang 14 lacks. */
#define __noinline__

__device__ unsigned __reduce_add_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_min_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_max_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_and_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_or_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_xor_sync(unsigned mask, unsigned value);

template <typename Value> __device__ Value __ldca(const Value *from);
template <typename Value> __device__ Value __ldcg(const Value *from);
template <typename Value> __device__ Value __ldcs(const Value *from);
template <typename Value> __device__ void __stcg(Value *to, Value value);
template <typename Value> __device__ void __stcs(Value *to, Value value);

/* What <<< >>> calls when clang has found no toolkit to ask for its version. */
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0);
