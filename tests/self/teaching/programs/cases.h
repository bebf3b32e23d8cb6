/* The frame of a self-checking program: `program` runs every case, and `program NAME` one. */
#ifndef CASES_H
#define CASES_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    void (*run)(void);
} Case;

static Case cases[64];
static int case_count;
static __managed__ int failures;

#define CASE(name)                                                                                 \
    static void name(void);                                                                        \
    static const int name##_number = (cases[case_count] = Case{#name, name}, ++case_count);        \
    static void name(void)

/* For the host and for kernels. Equal stores are no race. */
#define EXPECT(condition)                                                                          \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (printf("%s:%d: false: %s\n", __FILE__, __LINE__, #condition), (void)(failures = 1)))
#define EXPECT_OK(call) EXPECT((call) == cudaSuccess)

/* Zeroed managed memory that lasts for its scope. */
template <class T> struct Buffer {
    T *at;
    explicit Buffer(size_t count) : at(NULL) {
        EXPECT_OK(cudaMallocManaged(&at, count * sizeof(T)));
        memset((void *)at, 0, count * sizeof(T));
    }
    Buffer(const Buffer &) = delete;
    ~Buffer() {
        EXPECT_OK(cudaFree(at));
    }
};

/* Device memory with nothing written to it, so that a read too many shows. */
template <class T> struct DeviceArray {
    T *at, *copy;
    size_t bytes;
    explicit DeviceArray(int count) : at(NULL), copy(NULL), bytes(count * sizeof(T)) {
        EXPECT_OK(cudaMalloc(&at, bytes));
        EXPECT_OK(cudaMallocHost(&copy, bytes));
    }
    DeviceArray(const DeviceArray &) = delete;
    ~DeviceArray() {
        EXPECT_OK(cudaFree(at));
        EXPECT_OK(cudaFreeHost(copy));
    }
    const T *fetch() {
        EXPECT_OK(cudaMemcpy(copy, at, bytes, cudaMemcpyDeviceToHost));
        return copy;
    }
};

static int run_cases(int argc, char **argv) {
    int ran = 0;
    for (const Case *each = cases; each < cases + case_count; each++) {
        if (argc > 1 && strcmp(argv[1], each->name) != 0)
            continue;
        each->run();
        EXPECT_OK(cudaGetLastError());
        EXPECT_OK(cudaDeviceSynchronize());
        ran++;
    }
    if (ran == 0 || failures)
        return EXIT_FAILURE;
    printf("all %d cases hold\n", ran);
    return EXIT_SUCCESS;
}

#endif
