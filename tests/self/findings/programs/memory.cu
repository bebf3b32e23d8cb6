/* Addresses, and values that nobody wrote. */
#include "scenarios.h"

__constant__ int table[4];
__device__ int variable[4];

KERNEL(last_cell, 1, 1) {
    cell[CELLS - 1] = 1;
}

KERNEL(one_byte_past, 1, 1) {
    ((char *)cell)[CELLS * sizeof(int)] = 1; // one_byte_past: out-of-bounds
}

KERNEL(before_the_start, 1, 2) {
    fresh[ME] = cell[ME - 1]; // before_the_start: out-of-bounds
}

KERNEL(into_the_next_shared_array, 1, 9) {
    __shared__ int first[8], second[9];
    second[ME] = ME;
    first[ME] = ME; // into_the_next_shared_array: out-of-bounds
    __syncthreads();
    cell[ME] = first[ME / 2] + second[ME / 2];
}

KERNEL(past_a_local_array, 1, 4) {
    int local[8];
    for (int i = 0; i < 8; i++)
        local[(i + ME) % 8] = cell[i];
    fresh[ME] = local[ME + 5]; // past_a_local_array: out-of-bounds
}

KERNEL(past_a_constant, 1, 5) {
    cell[ME] = table[ME]; // past_a_constant: out-of-bounds
}

KERNEL(past_a_variable, 1, 5) {
    atomicAdd(&variable[ME], 1); // past_a_variable: out-of-bounds
}

KERNEL(no_dynamic_shared, 1, 1) {
    extern __shared__ int dynamic[];
    dynamic[ME] = 1; // no_dynamic_shared: out-of-bounds
}

KERNEL(null_pointer, 1, 1) {
    **(int **)cell = 1; // null_pointer: out-of-bounds
}

KERNEL(wide_load_off_its_alignment, 1, 1) {
    *(int4 *)fresh = *(int4 *)(cell + 2); // wide_load_off_its_alignment: misaligned
}

KERNEL(garbage_only_copied, 1, 32) {
    __shared__ int staged[64];
    staged[ME] = fresh[ME];
    __syncthreads();
    cell[ME] = staged[2 * ME];
}

KERNEL(garbage_discarded, 1, 32) {
    int doubled = 2 * *(volatile int *)&fresh[ME];
    cell[ME] = cell[ME] ? doubled : 1;
}

KERNEL(garbage_in_a_result, 1, 1) {
    int value = fresh[0]; // garbage_in_a_result: uninitialized-read
    cell[0] = 3 * value;
}

KERNEL(garbage_in_a_branch, 1, 1) {
    int value = fresh[0]; // garbage_in_a_branch: uninitialized-read
    if (value > 5)
        cell[0] = 1;
}

KERNEL(garbage_in_an_address, 1, 1) {
    int value = fresh[0]; // garbage_in_an_address: uninitialized-read
    cell[value + 1] = 1;
}

KERNEL(garbage_in_an_atomic, 1, 1) {
    int value = fresh[0]; // garbage_in_an_atomic: uninitialized-read
    atomicMax(cell, value);
}

KERNEL(garbage_through_shared, 1, 32) {
    __shared__ int staged[32];
    staged[ME] = fresh[ME] + 1; // garbage_through_shared: uninitialized-read
    __syncthreads();
    cell[ME] = staged[31 - ME];
}

KERNEL(shared_is_fresh_in_each_block, 2, 2) {
    __shared__ int values[2];
    if (BLOCK == 0)
        values[ME] = 1;
    __syncthreads();
    cell[2 * BLOCK + ME] = values[1 - ME] + 1; // shared_is_fresh_in_each_block: uninitialized-read
}

struct alignas(8) Padded {
    char tag;
    int value;
};

KERNEL(struct_with_padding, 1, 32) {
    __shared__ Padded items[32];
    items[ME].tag = 1;
    items[ME].value = ME;
    __syncthreads();
    Padded item = items[31 - ME];
    item.value += item.tag;
    ((Padded *)cell)[ME] = item;
}

__global__ void increment(int *value) {
    ++*value; // given_host_memory: host-pointer; given_freed_memory: use-after-free
}

__global__ void double_last(int *values) {
    values[7] *= 2; // half_copied: uninitialized-read; garbage_copied_on: uninitialized-read
}

SCENARIO(given_host_memory) {
    int value = 0;
    increment<<<1, 1>>>(&value);
}

SCENARIO(given_freed_memory) {
    int *value, *next;
    cudaMalloc(&value, sizeof *value);
    cudaFree(value);
    cudaMalloc(&next, sizeof *next);
    increment<<<1, 1>>>(value);
    cudaFree(next);
}

SCENARIO(given_managed_and_pinned_memory) {
    int *managed, *pinned;
    cudaMallocManaged(&managed, sizeof *managed);
    cudaMallocHost(&pinned, sizeof *pinned);
    *managed = *pinned = 1;
    increment<<<1, 1>>>(managed);
    increment<<<1, 1>>>(pinned);
    cudaDeviceSynchronize();
    assert(*managed == 2 && *pinned == 2);
    cudaFree(managed);
    cudaFreeHost(pinned);
}

SCENARIO(half_copied) {
    int values[8] = {0};
    cudaMemcpy(garbage, values, 8, cudaMemcpyHostToDevice);
    double_last<<<1, 1>>>(garbage);
}

SCENARIO(garbage_copied_on) {
    cudaMemcpy(zeros, garbage, 8 * sizeof(int), cudaMemcpyDeviceToDevice);
    double_last<<<1, 1>>>(zeros);
}

SCENARIO(host_follows_device_pointer) {
    zeros[3] = 1; // host_follows_device_pointer: device-pointer
}

SCENARIO(host_library_follows_device_pointer) {
    static char text[CELLS];
    volatile size_t bytes = sizeof text;
    memcpy(text, zeros, bytes); // host_library_follows_device_pointer: device-pointer
}

SCENARIO(freed_twice) {
    int *value;
    cudaMalloc(&value, sizeof *value);
    cudaFree(value);
    cudaFree(value); // freed_twice: use-after-free
}

SCENARIO(copy_too_long) {
    cudaMemcpy(garbage, zeros + 1, 4 * CELLS, cudaMemcpyDefault); // copy_too_long: out-of-bounds
}

SCENARIO(copy_the_wrong_way) {
    int value = 0;
    cudaMemcpy(&value, zeros, 4, cudaMemcpyHostToDevice); // copy_the_wrong_way: bad-copy
}

SCENARIO(never_freed) {
    int *value;
    cudaMalloc(&value, sizeof *value); // never_freed: leak
}

SCENARIO(past_the_memory_limit) {
    void *first, *second;
    assert(cudaMalloc(&first, 40 << 20) == cudaSuccess);
    cudaError_t status = cudaMalloc(&second, 40 << 20); // past_the_memory_limit: unsupported
    assert(status == cudaErrorMemoryAllocation);
    cudaFree(first);
    assert(cudaMalloc(&second, 40 << 20) == cudaSuccess);
    cudaFree(second);
}
