#include "timeline.h"

#include "buffers.h"
#include "sim.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 64, MOST_ROWS = 12 };

static SimSpan *spans;
static size_t span_count;

static void note_span(const SimSpan *span) {
    spans = host_array_resize(spans, span_count + 1, sizeof *spans);
    spans[span_count++] = *span;
}

void timeline_start(void) {
    sim_observe((SimObserver){.scheduled = note_span});
}

static bool is_first_of_its_stream(size_t index) {
    for (size_t i = 0; i < index; i++)
        if (spans[i].stream == spans[index].stream)
            return false;
    return true;
}

/* Kernels are drawn last, so that even the shortest shows. */
static void draw_stream(unsigned stream, double start_us, double column_us) {
    char row[WIDTH + 1] = "";
    memset(row, '.', WIDTH);
    for (int kernels = 0; kernels < 2; kernels++) {
        for (const SimSpan *span = spans; span < spans + span_count; span++) {
            if (span->stream != stream || (span->kind == SIM_SPAN_KERNEL) != kernels)
                continue;
            int first = (int)fmin(round((span->start_us - start_us) / column_us), WIDTH - 1);
            int end = (int)fmin(round((span->end_us - start_us) / column_us), WIDTH);
            memset(row + first,
                   kernels                           ? '#'
                   : span->kind == SIM_SPAN_UPLOAD   ? '^'
                   : span->kind == SIM_SPAN_DOWNLOAD ? 'v'
                                                     : '=',
                   end > first ? (size_t)(end - first) : 1);
        }
    }
    if (stream == 0)
        printf("  default   %s\n", row);
    else
        printf("  stream %-2u %s\n", stream, row);
}

void timeline_draw(void) {
    static double width_us;
    sim_observe((SimObserver){0});
    if (span_count == 0)
        return;
    double start_us = INFINITY;
    for (size_t i = 0; i < span_count; i++)
        start_us = fmin(start_us, spans[i].start_us);
    for (size_t i = 0; i < span_count; i++)
        width_us = fmax(width_us, spans[i].end_us - start_us);
    int rows = 0;
    for (size_t i = 0; i < span_count && rows <= MOST_ROWS; i++)
        if (is_first_of_its_stream(i) && rows++ < MOST_ROWS)
            draw_stream(spans[i].stream, start_us, width_us / WIDTH);
    if (rows > MOST_ROWS)
        puts("  and further streams");
    printf("  %10s^ upload  # kernel  v download; an estimated %.3g ms across\n", "",
           width_us / 1e3);
    free(spans);
    spans = NULL;
    span_count = 0;
}
