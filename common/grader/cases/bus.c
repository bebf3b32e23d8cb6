#include "cases/bus.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

/* Past these, transfers are only counted. The cases that are probed move far less. */
enum { MOST_KEPT_BYTES = 4 << 20, MOST_KEPT_TRANSFERS = 4096 };

typedef struct {
    void *bytes;
    size_t count, downloads_before;
} Transfer;

typedef struct {
    Transfer *items;
    size_t count, bytes;
} Log;

static Log uploads, downloads, replayed;

static void forget(Log *log) {
    while (log->count > 0)
        free(log->items[--log->count].bytes);
    free(log->items);
    *log = (Log){0};
}

static void keep(Log *log, const void *bytes, size_t count) {
    log->bytes += count;
    if (log->bytes <= MOST_KEPT_BYTES && log->count < MOST_KEPT_TRANSFERS)
        *APPEND(log->items, log->count) =
            (Transfer){memcpy(must_calloc(count, 1), bytes, count), count, downloads.count};
}

void bus_call_begins(bool replays_last_call) {
    forget(&uploads);
    forget(&replayed);
    if (replays_last_call)
        replayed = downloads;
    else
        forget(&downloads);
    downloads = (Log){0};
}

const void *on_download(const void *bytes, size_t count) {
    size_t turn = downloads.count;
    keep(&downloads, bytes, count);
    bool is_replayed = turn < replayed.count && replayed.items[turn].count == count;
    return is_replayed ? replayed.items[turn].bytes : bytes;
}

/* What the host only passes back is no work of its own, so the device gets the true bytes. */
void on_upload(void *bytes, size_t count) {
    for (size_t i = downloads.count; i-- > 0;) {
        const Transfer *real = &downloads.items[i];
        const Transfer *told = i < replayed.count ? &replayed.items[i] : real;
        if (real->count == count && told->count == count &&
            memcmp(told->bytes, bytes, count) == 0) {
            memcpy(bytes, real->bytes, count);
            return;
        }
    }
    keep(&uploads, bytes, count);
}

size_t downloaded_bytes(void) {
    return downloads.bytes;
}

static bool holds(const Transfer *transfer, const void *bytes, size_t count) {
    return memmem(transfer->bytes, transfer->count, bytes, count) != NULL;
}

/* They may have come from the device before, as when the host sends a finished result back. */
bool was_uploaded(const void *bytes, size_t count) {
    const Transfer *upload = uploads.items;
    while (upload < uploads.items + uploads.count && !holds(upload, bytes, count))
        upload++;
    if (upload == uploads.items + uploads.count)
        return false;
    for (size_t i = 0; i < upload->downloads_before; i++)
        if (holds(&downloads.items[i], bytes, count))
            return false;
    return true;
}
