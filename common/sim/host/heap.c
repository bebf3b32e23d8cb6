#include "host/heap.h"

#include "base/alloc.h"
#include "host/guards.h"
#include "host/hooks.h"
#include "runtime/runtime.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_BLOCKS = 1024 };

static HeapBlock blocks[MAX_BLOCKS];
static _Atomic size_t block_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static HeapBlock find_block(uint64_t address, bool removes) {
    HeapBlock found = {0};
    pthread_mutex_lock(&lock);
    for (size_t i = block_count; i-- > 0 && found.bytes == 0;) {
        if (address - blocks[i].start >= blocks[i].bytes)
            continue;
        found = blocks[i];
        blocks[i].is_known = true;
        if (removes)
            blocks[i] = blocks[--block_count];
    }
    pthread_mutex_unlock(&lock);
    return found;
}

HeapBlock heap_block_at(uint64_t address) {
    return find_block(address, false);
}

#ifndef __SANITIZE_ADDRESS__ /* which has a malloc of its own */

void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t bytes);
void *__libc_memalign(size_t alignment, size_t bytes);
void __libc_free(void *block);

/* Small blocks leave most of the room to the arrays that may come after them. */
static bool is_worth_noting(size_t bytes) {
    enum { SMALL = 256 };
    return bytes > 0 && bytes < SIZE_MAX / 2 && !is_in_runtime() &&
           block_count < (bytes < SMALL ? MAX_BLOCKS / 4 : MAX_BLOCKS);
}

static void *noted_block(size_t bytes) {
    size_t page = (size_t)getpagesize();
    void *block = __libc_memalign(page, round_up(bytes, page));
    pthread_mutex_lock(&lock);
    if (block && block_count < MAX_BLOCKS)
        blocks[block_count++] = (HeapBlock){(uintptr_t)block, bytes, false};
    pthread_mutex_unlock(&lock);
    return block;
}

static void forget_block(void *block) {
    if (!block || (uintptr_t)block % (uintptr_t)getpagesize() != 0)
        return;
    HeapBlock ended = find_block((uintptr_t)block, true);
    if (!ended.is_known)
        return;
    Trace trace = trace_here();
    __cudaHostAccess(as_pointer(ended.start), ended.bytes, HOST_FREES, &trace);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
__attribute__((weak)) void *malloc(size_t bytes) {
    return is_worth_noting(bytes) ? noted_block(bytes) : __libc_malloc(bytes);
}

__attribute__((weak)) void *calloc(size_t count, size_t size) {
    enum { MOST_TO_CLEAR = 16 << 20 }; /* glibc's own has no need to touch the pages */
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > MOST_TO_CLEAR ||
        !is_worth_noting(bytes))
        return __libc_calloc(count, size);
    void *block = noted_block(bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

__attribute__((weak)) void *realloc(void *block, size_t bytes) {
    forget_block(block);
    return __libc_realloc(block, bytes);
}

__attribute__((weak)) void free(void *block) {
    forget_block(block);
    __libc_free(block);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
