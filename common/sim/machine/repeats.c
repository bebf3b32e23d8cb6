/* Values for the large arrays of a sample. Pages that repeat are mapped, so they cost nothing. */
#include "machine/memory.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LEAST_TILE_BYTES = 4 << 20 };

static void repeat(uint8_t *to, size_t bytes, const void *values, size_t period) {
    for (size_t done = 0; done < bytes; done += period)
        memcpy(to + done, values, period < bytes - done ? period : bytes - done);
}

/* Whole periods that are whole pages too. */
static size_t tile_bytes(size_t period) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), tile = period;
    while (tile % page != 0 || tile < LEAST_TILE_BYTES)
        tile *= 2;
    return tile;
}

/* Returns how many bytes it has seen to. Their first tile is filled already. */
static size_t map_tiles(const Region *region, size_t tile) {
    size_t done = tile;
    int file = memfd_create("tile", MFD_CLOEXEC);
    bool is_written = write(file, region->bytes, tile) == (ssize_t)tile;
    while (is_written && done + tile <= region->size &&
           mmap(region->bytes + done, tile, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, file, 0) != MAP_FAILED)
        done += tile;
    close(file);
    return done;
}

void sim_repeat_values(void *array, const void *values, size_t period) {
    const Region *region = region_near((uintptr_t)array);
    size_t done = (uintptr_t)array - region->base;
    if (period == 0)
        return;
    size_t tile = tile_bytes(period);
    if (done == 0 && region->size > 2 * tile) {
        repeat(region->bytes, tile, values, period);
        done = map_tiles(region, tile);
    }
    repeat(region->bytes + done, region->size - done, values, period);
}
