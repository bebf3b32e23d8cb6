/* Cooperative groups, block-level CUB, and libcu++'s atomics, barriers and pipelines. */
#include "cases.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>

namespace cg = cooperative_groups;

enum { THREADS = 128, ITEMS = 2, COUNT = THREADS * ITEMS };

static __device__ int triangle(int n) {
    return n * (n + 1) / 2;
}

static __global__ void use_tiles(void) {
    cg::thread_block block = cg::this_thread_block();
    int t = (int)block.thread_rank();
    auto warp = cg::tiled_partition<32>(block);
    auto eight = cg::tiled_partition<8>(warp);
    EXPECT(cg::reduce(eight, t % 8, cg::plus<int>()) == 28 && eight.shfl(t, 0) == t / 8 * 8);
    EXPECT(cg::reduce(warp, (float)t, cg::greater<float>()) == (float)(t | 31));
    EXPECT(cg::inclusive_scan(warp, t % 32) == triangle(t % 32) && eight.ballot(t % 2) == 0xAA);
    auto pair_of_warps = cg::tiled_partition<64>(block);
    EXPECT(cg::reduce(pair_of_warps, t % 64, cg::plus<int>()) == triangle(63));
    auto alike = cg::labeled_partition(warp, t % 4);
    EXPECT(alike.size() == 8 && cg::exclusive_scan(alike, 1) == t % 32 / 4);
    if (t % 3 == 0) {
        cg::coalesced_group active = cg::coalesced_threads();
        EXPECT(cg::reduce(active, 2, cg::plus<int>()) == 2 * (int)active.size());
    }
    __shared__ int exchanged[THREADS];
    cg::thread_group four = cg::tiled_partition(block, 4);
    exchanged[t] = t;
    four.sync();
    EXPECT(exchanged[t ^ 1] == (t ^ 1));
    block.sync();
    EXPECT(exchanged[t ^ 64] == (t ^ 64) && cg::this_grid().size() == 2ULL * THREADS);
}

CASE(cooperative_groups_in_a_block) {
    use_tiles<<<2, THREADS>>>();
}

static __global__ void use_cub(int *values, int valid) {
    using Load = cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Store = cub::BlockStore<int, THREADS, ITEMS, cub::BLOCK_STORE_TRANSPOSE>;
    using Sort = cub::BlockRadixSort<int, THREADS, ITEMS>;
    using Reduce = cub::BlockReduce<float, THREADS>;
    using Scan = cub::BlockScan<int, THREADS>;
    using Histogram = cub::BlockHistogram<int, THREADS, ITEMS, COUNT>;
    __shared__ union {
        Load::TempStorage load;
        Store::TempStorage store;
        Sort::TempStorage sort;
        Reduce::TempStorage reduce;
        Scan::TempStorage scan;
        Histogram::TempStorage histogram;
    } room;
    __shared__ unsigned bins[COUNT];
    int items[ITEMS];
    Load(room.load).Load(values, items);
    __syncthreads();
    Histogram(room.histogram).Histogram(items, bins);
    __syncthreads();
    EXPECT(bins[threadIdx.x] == 1);
    Sort(room.sort).Sort(items);
    __syncthreads();
    float own;
    if ((int)threadIdx.x < valid)
        own = (float)items[0];
    float sum = Reduce(room.reduce).Sum(own, valid);
    EXPECT(threadIdx.x > 0 || sum == (float)(2 * triangle(valid - 1)));
    __syncthreads();
    Scan(room.scan).InclusiveSum(items, items);
    __syncthreads();
    Store(room.store).Store(values, items);
}

CASE(block_level_cub) {
    Buffer<int> values(COUNT);
    for (int i = 0; i < COUNT; i++)
        values.at[i] = i * 77 % COUNT;
    use_cub<<<1, THREADS>>>(values.at, 45);
    EXPECT_OK(cudaDeviceSynchronize());
    for (int i = 0; i < COUNT; i++)
        EXPECT(values.at[i] == i * (i + 1) / 2);
}

struct Mailbox {
    cuda::atomic<int, cuda::thread_scope_device> ready;
    cuda::std::atomic<unsigned char> small;
    float total;
    int letter, guarded;
};

static __device__ cuda::binary_semaphore<cuda::thread_scope_device> turn(1);

static __global__ void use_atomics(Mailbox *box) {
    cuda::atomic_ref<float, cuda::thread_scope_device>(box->total)
        .fetch_add(0.5F, cuda::memory_order_relaxed);
    if (threadIdx.x > 1)
        return;
    box->small++;
    turn.acquire();
    box->guarded++;
    turn.release();
    if (blockIdx.x == 1 && threadIdx.x == 0) {
        box->letter = 42;
        box->ready.store(1, cuda::memory_order_release);
        box->ready.notify_all();
    } else {
        box->ready.wait(0, cuda::memory_order_acquire);
        EXPECT(box->letter == 42);
    }
}

CASE(atomics_and_semaphores) {
    Buffer<Mailbox> box(1);
    use_atomics<<<3, 32>>>(box.at);
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(box.at->total == 48 && box.at->guarded == 6 && box.at->small == 6);
}

/* No constructor runs for a __shared__ variable, so these live in plain bytes. */
template <typename Object> static __device__ Object &shared_object() {
    alignas(Object) __shared__ char bytes[sizeof(Object)];
    return *(Object *)bytes;
}

static __global__ void copy_in_stages(const int *values) {
    alignas(16) __shared__ int staged[2][THREADS];
    auto &barrier = shared_object<cuda::barrier<cuda::thread_scope_block>>();
    auto &state = shared_object<cuda::pipeline_shared_state<cuda::thread_scope_block, 2>>();
    cg::thread_block block = cg::this_thread_block();
    int other = THREADS - 1 - (int)threadIdx.x;
    if (threadIdx.x == 0)
        init(&barrier, THREADS);
    cg::memcpy_async(block, staged[0], values, sizeof staged[0]);
    cg::wait(block);
    EXPECT(staged[0][other] == other);

    cuda::memcpy_async(block, staged[1], values + THREADS, sizeof staged[1], barrier);
    barrier.arrive_and_wait();
    EXPECT(staged[1][other] == THREADS + other);
    barrier.wait(barrier.arrive());

    auto pipeline = cuda::make_pipeline(block, &state);
    for (int round = 0; round < 3; round++) {
        pipeline.producer_acquire();
        cuda::memcpy_async(block, staged[round % 2], values + round, sizeof staged[0], pipeline);
        pipeline.producer_commit();
        pipeline.consumer_wait();
        EXPECT(staged[round % 2][other] == other + round);
        pipeline.consumer_release();
    }
}

CASE(barriers_and_asynchronous_copies) {
    Buffer<int> values(COUNT);
    for (int i = 0; i < COUNT; i++)
        values.at[i] = i;
    copy_in_stages<<<2, THREADS>>>(values.at);
    EXPECT_OK(cudaDeviceSynchronize());
}

int main(int argc, char **argv) {
    return run_cases(argc, argv);
}
