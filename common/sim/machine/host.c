#include "machine/host.h"

#include "base/alloc.h"
#include "host/guards.h"
#include "machine/settings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MAX_OBJECTS = 24, SLOT_BYTES = SIM_MAX_OBJECT_BYTES };

/* Each copy has pages that fault on either side, so a call that runs over it harms nothing. */
typedef struct {
    const void *address;
    size_t bytes;
    uint8_t *copy, *original;
} Object;

static Object objects[MAX_OBJECTS];
static size_t object_count;

bool host_is_remote(void) {
    return settings()->host != NULL;
}

void host_read(void *to, const void *address, size_t bytes) {
    if (host_is_remote())
        settings()->host->read(to, address, bytes);
    else
        memmove(to, address, bytes);
}

void host_write(void *address, const void *from, size_t bytes) {
    if (host_is_remote())
        settings()->host->write(address, from, bytes);
    else
        memmove(address, from, bytes);
}

void host_upload(void *to, const void *address, size_t bytes) {
    host_read(to, address, bytes);
    if (host_is_remote() && settings()->observer.uploaded)
        settings()->observer.uploaded(to, bytes);
}

void host_download(void *address, const void *from, size_t bytes) {
    if (host_is_remote() && settings()->observer.downloading)
        from = settings()->observer.downloading(from, bytes);
    host_write(address, from, bytes);
}

static uint8_t *map(void *address, size_t bytes, int protection) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED : 0);
    void *memory = mmap(address, bytes, protection, flags, -1, 0);
    return memory == MAP_FAILED ? must_calloc(SIZE_MAX, 1) : memory;
}

uint8_t *host_map(size_t bytes) {
    return host_is_remote() ? settings()->host->map(bytes)
                            : map(NULL, bytes, PROT_READ | PROT_WRITE);
}

/* Fresh pages that nobody may touch keep the addresses from being used again. */
void host_forbid(void *address, size_t bytes) {
    if (bytes > 0)
        map(address, bytes, PROT_NONE);
    if (host_is_remote())
        settings()->host->forbid(address, bytes);
}

void host_guard(void *pages, size_t bytes, bool allows_reads) {
    if (host_is_remote())
        settings()->host->guard(pages, bytes, allows_reads);
    else
        guard_raise(pages, bytes, allows_reads);
}

void *host_object(const void *address, size_t most_bytes) {
    if (!host_is_remote() || !address || host_address_of(address) != address)
        return (void *)address;
    if (object_count == MAX_OBJECTS)
        return NULL;
    Object *object = &objects[object_count++];
    if (!object->copy) {
        uint8_t *guarded = map(NULL, 3 * (size_t)SLOT_BYTES, PROT_NONE);
        object->copy = map(guarded + SLOT_BYTES, SLOT_BYTES, PROT_READ | PROT_WRITE);
        object->original = must_calloc(SLOT_BYTES, 1);
    }
    memset(object->copy, 0, object->bytes);
    object->address = address;
    object->bytes = settings()->host->peek(object->original, address, most_bytes);
    memcpy(object->copy, object->original, object->bytes);
    return object->bytes > 0 ? object->copy : NULL;
}

const void *host_address_of(const void *object) {
    for (size_t i = 0; i < object_count; i++)
        if (objects[i].copy == object)
            return objects[i].address;
    return object;
}

void host_return_objects(bool is_abandoned) {
    while (object_count > 0) {
        const Object *object = &objects[--object_count];
        size_t first = 0, end = object->bytes;
        if (is_abandoned || memcmp(object->copy, object->original, end) == 0)
            continue;
        while (object->copy[first] == object->original[first])
            first++;
        while (object->copy[end - 1] == object->original[end - 1])
            end--;
        host_write((char *)object->address + first, object->copy + first, end - first);
    }
}
