/* The few lines for the terminal. */
#include "profile.h"

#include <string.h>

enum { WIDTH = 96, MOST_ROWS = 5 };

static void print_wrapped(FILE *out, const char *indent, const char *text) {
    Strings words = split(text, " ");
    for (size_t i = 0; i < words.count; fputc('\n', out))
        for (int column = fprintf(out, "%s%s", indent, words.items[i++]);
             i < words.count && column + (int)strlen(words.items[i]) < WIDTH; i++)
            column += fprintf(out, " %s", words.items[i]);
}

static void print_hint(FILE *out, const Hint *hint, const char *of_what) {
    fprintf(out, "\nTry: %s (estimated speedup %s%s)\n", hint->title, speedup_text(hint->speedup),
            of_what);
    char *source = hint->place.line ? place_source_line(hint->place) : NULL;
    if (source)
        fprintf(out, "  %s:%d: %.*s\n", printable(hint->place.file), hint->place.line, WIDTH,
                printable(source));
    print_wrapped(out, "  ", hint->text);
}

static char *duration_text(const Kernel *kernel) {
    char *text = must_format("%s%s estimated", kernel->estimate.is_lower_bound ? "at least " : "",
                             time_text(kernel->estimate.us));
    if (kernel->measured_count > 0)
        text = must_format("%s, %s measured", text,
                           time_text(kernel->measured_total_us / (double)kernel->measured_count));
    return kernel->count > 1 ? must_format("%s, for each of %zu launches", text, kernel->count)
                             : text;
}

static void print_kernel(FILE *out, const Kernel *kernel) {
    const SimEstimate *estimate = &kernel->estimate;
    ResourceWords bound = words_for(estimate->bound_by);
    fprintf(out,
            "\n%s%s\n  Duration    %s\n  Bound by    %s: %s\n"
            "  Throughput  compute %.0f%% and memory %.0f%% of the peak\n"
            "  Occupancy   %.3g%% achieved of %.3g%% theoretical, %s\n",
            printable(kernel->name), shape_text(kernel), duration_text(kernel), bound.label,
            bound.meaning, compute_throughput(kernel), memory_throughput(kernel),
            100 * estimate->achieved_occupancy, 100 * estimate->occupancy, occupancy_text(kernel));
    if (number_field(kernel->launch, "local_bytes") > 0)
        fprintf(out, "  Local       %d bytes a thread, in spills or arrays\n",
                number_field(kernel->launch, "local_bytes"));
}

static void print_others(FILE *out, const Profile *profile) {
    if (profile->kernel_count > 1)
        fputs("\nOther kernels:\n", out);
    for (size_t i = 1; i < profile->kernel_count && i <= MOST_ROWS; i++) {
        const Kernel *kernel = &profile->kernels[i];
        fprintf(out, "  %s%s: %s; bound by %s\n", printable(kernel->name), shape_text(kernel),
                duration_text(kernel), words_for(kernel->estimate.bound_by).label);
    }
    if (profile->kernel_count > MOST_ROWS + 1)
        fprintf(out, "  and %zu more\n", profile->kernel_count - MOST_ROWS - 1);
}

void print_summary(FILE *out, const Profile *profile) {
    fprintf(out, "\nProfile of %s\nEstimated for the %s", printable(profile->subject),
            profile->card.title);
    if (profile->gpu[0])
        fprintf(out, ", and measured on this machine's %s", profile->gpu);
    fprintf(out, ".\nIn all %s: kernels %s, copies across the bus %s", time_text(profile->end_us),
            time_text(time_of(profile, "kernel")), time_text(time_on_bus(profile)));
    if (time_of(profile, "library") > 0)
        fprintf(out, ", libraries roughly %s", time_text(time_of(profile, "library")));
    fputs(".\n", out);
    for (size_t i = 0; i < profile->warnings.count; i++)
        print_wrapped(out, "", profile->warnings.items[i]);
    Hints of_program = program_hints(profile), of_kernel = {0};
    if (of_program.count > 0)
        print_hint(out, &of_program.best[0], " in all");
    if (profile->kernel_count > 0) {
        print_kernel(out, &profile->kernels[0]);
        of_kernel = kernel_hints(&profile->kernels[0]);
    }
    for (size_t i = 0; i < of_kernel.count && i + of_program.count < MOST_HINTS; i++)
        print_hint(out, &of_kernel.best[i], "");
    print_others(out, profile);
}
