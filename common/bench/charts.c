/* Which plots a run on a GPU makes: each contest against size, some errors, and a roofline. */
#include "plot.h"
#include "results.h"

#include <math.h>

static void save(const char *folder, const char *name, const char *ending, const Plot *plot) {
    FILE *file = create_file(folder, name, ending);
    write_svg(file, plot);
    close_file(file, folder);
}

static double speed_of(Measure measure, const Result *result) {
    return measure == SHOW_TIME ? result->ms : rate_of(measure, result);
}

/* A logarithmic axis has no 0, so an exact result is drawn just below a double's last bit. */
static double error_of(Measure measure, const Result *result) {
    (void)measure;
    return fmax(result->error, 1e-17);
}

static Plot plot_steps(const Standings *standings, const char *subtitle, const char *y_name,
                       double (*height)(Measure, const Result *)) {
    const Contest *contest = &standings->contest;
    Plot plot = {contest->title, subtitle, contest->size_name, .y_name = y_name};
    for (size_t step = 0; step < standings->step_count; step++) {
        Line line = {contest->steps[step].name,
                     .style = contest->steps[step].task ? LINE_SOLID : LINE_DASHED};
        for (size_t size = 0; size < standings->size_count; size++)
            if (standings->results[step][size].state == RIGHT)
                add_point(&line, (double)contest->sizes[size],
                          height(contest->measure, &standings->results[step][size]));
        add_line(&plot, &line);
    }
    return plot;
}

static void chart_contest(const char *folder, const Standings *standings, const char *subtitle,
                          const Device *device) {
    const Contest *contest = &standings->contest;
    Measure measure = contest->measure;
    Plot plot =
        plot_steps(standings, subtitle, measure == SHOW_TIME ? "ms" : unit_of(measure), speed_of);
    if (plot.count == 0)
        return;
    Line ceiling = {measure == SHOW_FLOPS ? "float ceiling" : "memory ceiling",
                    .style = LINE_LIMIT};
    add_point(&ceiling, (double)contest->sizes[0], ceiling_of(measure, device));
    add_point(&ceiling, (double)contest->sizes[standings->size_count - 1],
              ceiling_of(measure, device));
    /* A linear axis shows the last few per cent, but would flatten a step that crosses the bus. */
    plot.y_is_linear = measure != SHOW_TIME && !contest->steps[standings->step_count - 1].on_host;
    add_line(&plot, &ceiling);
    save(folder, contest->name, ".svg", &plot);
    if (contest->plots_error) {
        plot = plot_steps(standings, subtitle, "relative error", error_of);
        save(folder, contest->name, "-error.svg", &plot);
    }
}

/* A task's point at the largest size that it reached. */
static Line roofline_point(const Standings *standings, size_t step) {
    Line line = {standings->contest.steps[step].name, .style = LINE_SOLID};
    for (size_t size = standings->size_count; size > 0 && line.count == 0; size--) {
        const Result *result = &standings->results[step][size - 1];
        add_point(&line, result->work.flops / result->work.bytes, rate_of(SHOW_FLOPS, result));
    }
    return line;
}

static void chart_roofline(const char *folder, const Standings *all, size_t count,
                           const char *subtitle, const Device *device) {
    Plot plot = {"Roofline: each task at its largest size", subtitle,
                 "flops for each byte that must move", .y_name = unit_of(SHOW_FLOPS)};
    for (const Standings *standings = all; standings < all + count; standings++)
        for (size_t step = 0; step < standings->step_count; step++) {
            const Contest *contest = &standings->contest;
            Line point = roofline_point(standings, step);
            if (contest->measure != SHOW_TIME && contest->steps[step].task &&
                !contest->steps[step].on_host)
                add_line(&plot, &point);
        }
    if (plot.count == 0)
        return;
    const double corners[] = {1.0 / 16, device->flops_per_second / device->bytes_per_second, 4096};
    Line roof = {"memory and float ceilings", .style = LINE_LIMIT};
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++)
        add_point(&roof, corners[i],
                  fmin(corners[i], corners[1]) * device->bytes_per_second / 1e12);
    add_line(&plot, &roof);
    save(folder, "roofline", ".svg", &plot);
}

void write_charts(const char *folder, const Standings *all, size_t count, const Device *device) {
    char subtitle[sizeof device->name + sizeof device->toolkit + 2];
    snprintf(subtitle, sizeof subtitle, "%s, %s", device->name, device->toolkit);
    for (size_t i = 0; i < count; i++)
        chart_contest(folder, &all[i], subtitle, device);
    chart_roofline(folder, all, count, subtitle, device);
}
