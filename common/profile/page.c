/* The page: one file with no script, which fetches nothing. */
#include "profile.h"

#include "base/files.h"
#include "base/process.h"

static void write_hints(FILE *out, Hints hints, size_t kernel_number) {
    fputs("<div class=\"hints\">\n", out);
    for (const Hint *hint = hints.best; hint < hints.best + hints.count; hint++) {
        fprintf(out,
                "<div class=\"hint\"><h3>Try: %s <span>Estimated Speedup %s%s</span></h3><p>%s",
                hint->title, speedup_text(hint->speedup), kernel_number ? "" : " in all",
                html(hint->text));
        if (hint->place.line)
            fprintf(out, " See <a href=\"#k%zu-source\">%s:%d</a>.", kernel_number,
                    html(printable(last_component(hint->place.file))), hint->place.line);
        fputs("</p></div>\n", out);
    }
    fputs("</div>\n", out);
}

static void write_bar(FILE *out, const char *label, double per_cent, const char *class) {
    fprintf(out,
            "<tr class=\"%s\"><th>%s<td class=\"bar\"><i style=\"width:%.1f%%\"></i><td>%.*f%%\n",
            class, label, per_cent, per_cent < 9.5, per_cent);
}

static void write_throughputs(FILE *out, const Kernel *kernel) {
    SimResource bound = kernel->estimate.bound_by;
    fputs("<div><h3>GPU Speed Of Light Throughput</h3><table class=\"figures\">\n", out);
    write_bar(out, "Compute (SM)", compute_throughput(kernel), "sum");
    for (SimResource resource = SIM_ISSUE; resource < SIM_RESOURCE_COUNT; resource++) {
        if (resource == SIM_L1)
            write_bar(out, "Memory", memory_throughput(kernel), "sum");
        if (kernel->estimate.needs_us[resource] > 0)
            write_bar(out, words_for(resource).label, throughput(kernel, resource),
                      resource == bound ? "part bound" : "part");
    }
    for (SimResource resource = SIM_LATENCY + 1; resource-- > 0;)
        write_bar(out, words_for(resource).label, throughput(kernel, resource),
                  resource == bound ? "sum bound" : "sum");
    fputs("</table><p class=\"aside\">How much of the duration each would need by "
          "itself.</p></div>\n",
          out);
}

static void write_figure(FILE *out, const char *label, const char *value) {
    fprintf(out, "<tr><th colspan=\"2\">%s<td>%s\n", label, value);
}

static void write_occupancy(FILE *out, const Kernel *kernel) {
    const SimEstimate *estimate = &kernel->estimate;
    fputs("<div><h3>Occupancy</h3><table class=\"figures\">\n", out);
    write_bar(out, "Theoretical", 100 * estimate->occupancy, "sum");
    write_bar(out, "Achieved", 100 * estimate->achieved_occupancy, "sum");
    fprintf(out,
            "</table><p>The theoretical figure is %s.</p>\n<h3>Launch Statistics</h3><table "
            "class=\"figures\">\n",
            occupancy_text(kernel));
    write_figure(out, "Registers Per Thread",
                 must_format("%d", number_field(kernel->launch, "registers")));
    write_figure(out, "Local Memory Per Thread",
                 bytes_text(real_field(kernel->launch, "local_bytes")));
    write_figure(out, "Shared Memory Per Block", bytes_text((double)estimate->shared_bytes));
    write_figure(out, "Blocks Per SM", must_format("%u", estimate->blocks_per_sm));
    write_figure(out, "Waves Per SM",
                 must_format(estimate->waves < 1 ? "%.2g" : "%.1f", estimate->waves));
    write_figure(out, "DRAM Traffic", bytes_text(estimate->dram_bytes));
    if (estimate->is_sampled)
        write_figure(out, "Blocks Sampled",
                     must_format("%.0f of %.0f", (double)estimate->blocks_run, kernel->blocks));
    fputs("</table></div>\n", out);
}

static char *measured_text(const Kernel *kernel) {
    return kernel->measured_count
               ? time_text(kernel->measured_total_us / (double)kernel->measured_count)
               : "none";
}

static void write_kernel(FILE *out, const Kernel *kernel, size_t number) {
    ResourceWords bound = words_for(kernel->estimate.bound_by);
    fprintf(out,
            "<section id=\"k%zu\"><h2><code>%s<wbr>%s</code></h2>\n<p class=\"verdict\">Duration "
            "<b>%s%s</b> estimated",
            number, html(kernel->name), html(shape_text(kernel)),
            kernel->estimate.is_lower_bound ? "at least " : "", time_text(kernel->estimate.us));
    if (kernel->measured_count > 0)
        fprintf(out, ", <b>%s</b> measured", measured_text(kernel));
    fprintf(out, ". Bound by <b class=\"bound\">%s</b>: %s.</p>\n", bound.label, bound.meaning);
    write_hints(out, kernel_hints(kernel), number);
    fputs("<div class=\"panels\">\n", out);
    write_throughputs(out, kernel);
    write_roofline(out, kernel);
    write_occupancy(out, kernel);
    fprintf(out, "</div>\n<h3 id=\"k%zu-source\">Source</h3>\n", number);
    write_source(out, kernel);
    fputs("</section>\n", out);
}

static void write_kernel_list(FILE *out, const Profile *profile, size_t shown) {
    fprintf(out,
            "<section><h2>Summary</h2><div class=\"scrolls\"><table "
            "class=\"list\">\n<tr><th>Function Name"
            "<th>Launches<th>Estimated Duration%s<th>Compute<th>Memory<th>Bound By\n",
            profile->gpu[0] ? "<th>Measured Duration" : "");
    for (size_t i = 0; i < shown; i++) {
        const Kernel *kernel = &profile->kernels[i];
        fprintf(out, "<tr><td><a href=\"#k%zu\">%s</a> %s<td>%zu<td>%s", i + 1, html(kernel->name),
                html(shape_text(kernel)), kernel->count, time_text(kernel->estimate.us));
        if (profile->gpu[0])
            fprintf(out, "<td>%s", measured_text(kernel));
        fprintf(out, "<td>%.0f%%<td>%.0f%%<td>%s\n", compute_throughput(kernel),
                memory_throughput(kernel), words_for(kernel->estimate.bound_by).label);
    }
    fputs("</table></div>\n", out);
    if (shown < profile->kernel_count)
        fprintf(out, "<p class=\"aside\">%zu that take less time are left out.</p>\n",
                profile->kernel_count - shown);
    fputs("</section>\n", out);
}

static void write_program(FILE *out, const Profile *profile) {
    fprintf(out,
            "<section><h2>Timeline</h2>\n<p class=\"verdict\"><b>%s</b> in all, estimated. The "
            "host's own code takes no time here.</p>\n",
            time_text(profile->end_us));
    write_hints(out, program_hints(profile), 0);
    write_timeline(out, profile);
    fputs("</section>\n", out);
}

void write_page(FILE *out, const Profile *profile) {
    const char *style = read_bytes("common/profile/profile.css").data,
               *subject = html(printable(profile->subject));
    if (!style)
        die("cannot read common/profile/profile.css");
    fprintf(out,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>Profile of %s</title>\n<style>\n%s</style>\n<header><h1>Profile of %s</h1>\n"
            "<p>Every figure is an estimate for the %s, made by the simulator",
            subject, style, subject, html(profile->card.title));
    if (profile->gpu[0])
        fprintf(out, ", but for the times that were measured on this machine's %s",
                html(profile->gpu));
    fputs(".</p>\n", out);
    for (size_t i = 0; i < profile->warnings.count; i++)
        fprintf(out, "<p class=\"notice\">%s</p>\n", html(profile->warnings.items[i]));
    fputs("</header>\n<main>\n", out);
    size_t shown =
        profile->kernel_count < MOST_KERNELS_SHOWN ? profile->kernel_count : MOST_KERNELS_SHOWN;
    bool is_one_launch = shown == 1 && json_array_size(profile->timeline) == 1;
    if (shown > 1)
        write_kernel_list(out, profile, shown);
    if (!is_one_launch)
        write_program(out, profile);
    for (size_t i = 0; i < shown; i++)
        write_kernel(out, &profile->kernels[i], i + 1);
    if (is_one_launch)
        write_program(out, profile);
    fputs("</main>\n<footer>The names are Nsight Compute's where it has one. An SM is a "
          "multiprocessor. "
          "handouts/guide/profile.md explains this page.</footer>\n",
          out);
}
