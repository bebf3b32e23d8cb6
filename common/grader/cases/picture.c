#include "cases/picture.h"

#include "base/alloc.h"
#include "base/text.h"
#include "cases/buffers.h"
#include "cases/observe.h"
#include "cases/trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ACCESSES = 4096, MOST_CELLS = 48, MOST_NAMED = 2 };
enum { CELLS_OUTSIDE = 4, ROWS_OUTSIDE = 2 };

static SimAccess *accesses;
static size_t access_count;
static bool is_drawing;

/* The reads or the writes of one array. */
typedef struct {
    const char *name;
    uint64_t base;
    int64_t element_bytes, length;
    int64_t columns; /* 0 for a vector */
    bool stores;
} Panel;

/* The elements from `first` up to `end`, which may lie outside the array. */
typedef struct {
    int64_t first, end;
} Span;

static void on_access(const SimAccess *access) {
    if (seen.launch_count == 0 && access_count < MOST_ACCESSES)
        *APPEND(accesses, access_count) = *access;
}

void picture_begins(void) {
    is_drawing = true;
    access_count = 0;
    observe_accesses(on_access);
}

static char *position(uint64_t number, const unsigned extents[3]) {
    return extents[1] > 1
               ? must_format("%" PRIu64 ",%" PRIu64, number % extents[0], number / extents[0])
               : must_format("%" PRIu64, number);
}

static char *name_of_thread(const SimAccess *access) {
    const SimLaunch *launch = seen.launches;
    char *thread = position(access->thread, launch->block);
    return blocks_in_grid(launch) == 1
               ? thread
               : must_format("%s:%s", position(access->block, launch->grid), thread);
}

static bool belongs_to(const SimAccess *access, const Panel *panel) {
    return access->base == panel->base && access->stores == panel->stores;
}

static char *cell_text(const Panel *panel, int64_t element) {
    Strings threads = {0};
    int64_t offset = element * panel->element_bytes;
    for (const SimAccess *a = accesses; a < accesses + access_count; a++) {
        if (!belongs_to(a, panel) || offset < a->offset || offset >= a->offset + a->size)
            continue;
        char *thread = name_of_thread(a);
        if (threads.count == 0 || strcmp(threads.items[threads.count - 1], thread) != 0)
            add_string(&threads, thread);
    }
    bool is_outside = element < 0 || element >= panel->length;
    if (threads.count == 0)
        return is_outside ? "" : ".";
    return must_format("%s%s", threads.count > MOST_NAMED ? "many" : join(threads, "+"),
                       is_outside ? "!" : "");
}

/* Widens `span`, by whole rows, to what was touched in the array or near it. */
static Span widened(Span span, const Panel *panel) {
    int64_t step = panel->columns ? panel->columns : 1;
    int64_t reach = panel->columns ? ROWS_OUTSIDE * step : CELLS_OUTSIDE;
    for (const SimAccess *a = accesses; a < accesses + access_count; a++) {
        int64_t element = a->offset / panel->element_bytes;
        if (!belongs_to(a, panel) || element < -reach || element >= panel->length + reach)
            continue;
        while (element < span.first)
            span.first -= step;
        while (element >= span.end && span.end < MOST_CELLS)
            span.end += step;
    }
    return span;
}

static void draw_panel(FILE *out, const Panel *panel, Span least) {
    enum { TITLE_WIDTH = 20, LEAST_WIDTH = 3 };
    Span span = widened(least, panel);
    if (span.end == span.first)
        return;
    int width = LEAST_WIDTH;
    for (int64_t i = span.first; i < span.end; i++)
        if ((int)strlen(cell_text(panel, i)) > width)
            width = (int)strlen(cell_text(panel, i));
    int64_t columns = panel->columns ? panel->columns : span.end - span.first;
    fprintf(out, "\n  %-*s", TITLE_WIDTH,
            must_format("%s, %s by", panel->name, panel->stores ? "written" : "read"));
    for (int64_t i = 0; i < columns; i++)
        fprintf(out, "  %*s", width,
                must_format("[%" PRId64 "]", panel->columns ? i : span.first + i));
    for (int64_t i = span.first; i < span.end; i++) {
        if ((i - span.first) % columns == 0)
            fprintf(out, "\n  %*s", TITLE_WIDTH,
                    panel->columns ? must_format("[%" PRId64 "]", i / columns) : "");
        fprintf(out, "  %*s", width, cell_text(panel, i));
    }
    fputc('\n', out);
}

/* An input's reads and an output's writes are drawn even if there are none. */
static void draw_given(FILE *out, const Buffer *buffer) {
    for (int stores = 0; stores <= 1; stores++) {
        Panel panel = {buffer->name,
                       (uintptr_t)buffer->pointer,
                       (int64_t)buffer->element.bytes,
                       (int64_t)buffer->count,
                       buffer->extent_count == 2 ? (int64_t)buffer->extents[1] : 0,
                       stores};
        bool is_due = stores ? buffer->may_change : buffer->is_input;
        draw_panel(out, &panel, (Span){0, is_due ? panel.length : 0});
    }
}

/* An array of the task's own, with elements as wide as its first access. */
static void draw_own(FILE *out, const SimAccess *first) {
    Panel panel = {first->is_shared ? "shared" : "device", first->base, first->size,
                   (int64_t)(first->bytes / first->size),  0,           first->stores};
    draw_panel(out, &panel, (Span){0});
    panel.stores = !panel.stores;
    draw_panel(out, &panel, (Span){0});
}

static bool opens_own_array(const SimAccess *access) {
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++)
        if ((uintptr_t)buffer->pointer == access->base)
            return false;
    const SimAccess *first = accesses;
    while (first->base != access->base)
        first++;
    return first == access;
}

static void draw_given_arrays(FILE *out, bool inputs) {
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++)
        if (!buffer->on_host && buffer->is_input == inputs)
            draw_given(out, buffer);
}

static void draw(FILE *out) {
    const SimLaunch *launch = seen.launches;
    bool is_one_block = blocks_in_grid(launch) == 1;
    fprintf(out, "Your threads at work in %s:\n", trial.try.call);
    draw_given_arrays(out, true);
    for (const SimAccess *access = accesses; access < accesses + access_count; access++)
        if (opens_own_array(access))
            draw_own(out, access);
    draw_given_arrays(out, false);
    fprintf(out, "\n  A cell shows %s%s. A dot is no thread, and ! is outside the array.\n",
            is_one_block          ? ""
            : launch->grid[1] > 1 ? "blockIdx.x,y:"
                                  : "blockIdx.x:",
            launch->block[1] > 1 ? "threadIdx.x,y" : "threadIdx.x");
}

void picture_ends(void) {
    if (!is_drawing)
        return;
    is_drawing = false;
    observe_accesses(NULL);
    if (seen.launch_count == 0 || access_count == MOST_ACCESSES)
        return;
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    draw(out);
    fclose(out);
    record("picture", json_pack("{s:o}", "picture", json_text(text)));
    free(text);
}
