/* The measurements as gnuplot's variables, so that they can be drawn later and elsewhere. */
#include "results.h"

#include "base/files.h"

#include <stdlib.h>

/* Between single quotes, gnuplot gives no character a meaning but the quote, which is doubled. */
static void write_text(FILE *out, const char *variable, const char *text) {
    char *line = printable(text);
    fprintf(out, "%s = '", variable);
    for (const char *at = line; *at; at++)
        fprintf(out, "%s%c", *at == '\'' ? "'" : "", *at);
    fputs("'\n", out);
    free(line);
}

static void write_step(FILE *out, const Standings *standings, const Step *step) {
    const Contest *contest = &standings->contest;
    bool is_estimate = standings->method == BY_ESTIMATING;
    fputs("\nn = n + 1\n", out);
    char *name = must_format("%s%s", step->name,
                             !is_estimate     ? ""
                             : step->function ? " (estimated)"
                                              : " (recorded)");
    write_text(out, "Step[n]", name);
    free(name);
    write_text(out, "Contest[n]", contest->name);
    write_text(out, "Title[n]", contest->title);
    write_text(out, "SizeName[n]", contest->size_name);
    write_text(out, "Unit[n]", contest->measure == SHOW_TIME ? "ms" : unit_of(contest->measure));
    fprintf(out, "IsLibrary[n] = %d; OnHost[n] = %d; PlotsError[n] = %d\n", !step->task,
            step->on_host, contest->plots_error && !is_estimate);
}

/* Returns how many sizes have a time. */
static size_t write_points(FILE *out, const Standings *standings, size_t step) {
    size_t count = 0;
    for (size_t size = 0; size < standings->size_count; size++) {
        const Result *result = &standings->results[step][size];
        if (!has_time(result))
            continue;
        fprintf(out, "%zu %g %g %g %g\n", standings->contest.sizes[size], result->ms,
                rate_of(SHOW_FLOPS, result), rate_of(SHOW_BYTES, result), result->error);
        count++;
    }
    return count;
}

void write_plot_data(FILE *out, const Standings *all, size_t count, const Device *device) {
    fputs("# Written by 'make bench', for 'make plots'.\n", out);
    write_text(out, "device", device->name);
    write_text(out, "toolkit", device->is_gpu ? device->toolkit : "estimated with no GPU");
    fprintf(out, "flops_ceiling = %e; bytes_ceiling = %e\neval arrays_of(%zu)\n",
            ceiling_of(SHOW_FLOPS, device), ceiling_of(SHOW_BYTES, device), count * MAX_STEPS);
    Bytes points = {0};
    FILE *blocks = open_memstream(&points.data, &points.size);
    for (const Standings *standings = all; standings < all + count; standings++)
        for (size_t step = 0; step < standings->step_count; step++)
            if (write_points(blocks, standings, step) > 0) {
                fputs("\n\n", blocks);
                write_step(out, standings, &standings->contest.steps[step]);
            }
    fclose(blocks);
    fprintf(out, "\n$Points << END\n%sEND\n", points.data);
    free(points.data);
}
