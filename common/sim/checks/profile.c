/* The counters and the estimate of every launch, and the timeline, as JSON. */
#include "checks/counters.h"

#include "machine/settings.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>

enum { SIGNIFICANT_DIGITS = 9 };

static json_t *launches, *timeline;

static json_t *with_counts(json_t *object, const SimCounts *counts) {
#define SET(name) json_object_set_new(object, #name, json_integer((json_int_t)counts->name));
    SIM_COUNTERS(SET)
#undef SET
    return object;
}

static json_t *triple(const unsigned values[3]) {
    return json_pack("[iii]", (int)values[0], (int)values[1], (int)values[2]);
}

static double share_of(const SimEstimate *estimate, Place place) {
    for (size_t i = 0; i < estimate->line_count; i++)
        if (estimate->lines[i].place.line == place.line &&
            strcmp(estimate->lines[i].place.file, place.file) == 0)
            return estimate->lines[i].share;
    return 0;
}

static void add_estimate(json_t *entry, const SimEstimate *estimate) {
    json_t *needs = json_object();
    for (SimResource resource = 0; resource < SIM_RESOURCE_COUNT; resource++)
        json_object_set_new(needs, sim_resource_name(resource),
                            json_real(estimate->needs_us[resource]));
    json_t *details = json_pack(
        "{s:o, s:s, s:i, s:I, s:b, s:I, s:b}", "needs_us", needs, "occupancy_limit",
        estimate->occupancy_limit, "blocks_per_sm", (int)estimate->blocks_per_sm, "shared_bytes",
        (json_int_t)estimate->shared_bytes, "is_sampled", estimate->is_sampled, "blocks_run",
        (json_int_t)estimate->blocks_run, "is_lower_bound", estimate->is_lower_bound);
#define SET(name) json_object_set_new(details, #name, json_real(estimate->name))
    SET(conflicts_us), SET(local_us), SET(achieved_occupancy), SET(waves), SET(dram_bytes);
    SET(l2_bytes), SET(flops), SET(fp64_flops), SET(tensor_flops);
#undef SET
    json_object_update_new(entry, json_pack("{s:f, s:s, s:f, s:o}", "estimated_us", estimate->us,
                                            "bound_by", sim_resource_name(estimate->bound_by),
                                            "occupancy", estimate->occupancy, "estimate", details));
}

static json_t *card_entry(const SimCard *card) {
    SimPeaks peaks = sim_peaks(card);
    json_t *entry = json_pack("{s:s, s:s, s:f, s:f, s:f}", "name", card->name, "title", card->title,
                              "fp32_gflops", peaks.fp32, "fp64_gflops", peaks.fp64, "tensor_gflops",
                              peaks.tensor);
#define SET(name, meaning) json_object_set_new(entry, #name, json_real(card->name));
    SIM_CARD_FIGURES(SET)
#undef SET
    return entry;
}

static void append(json_t **list, json_t *entry) {
    if (!*list)
        *list = json_array();
    json_array_append_new(*list, entry);
}

void profile_add_span(const SimSpan *span) {
    static const char *const KINDS[] = {
        [SIM_SPAN_KERNEL] = "kernel",     [SIM_SPAN_UPLOAD] = "upload",
        [SIM_SPAN_DOWNLOAD] = "download", [SIM_SPAN_DEVICE_COPY] = "device-copy",
        [SIM_SPAN_FILL] = "fill",         [SIM_SPAN_LIBRARY] = "library"};
    json_t *entry =
        json_pack("{s:s, s:s, s:i, s:f, s:f, s:f}", "kind", KINDS[span->kind], "name", span->name,
                  "stream", (int)span->stream, "estimated_start_us", span->start_us,
                  "estimated_end_us", span->end_us, "bytes", span->bytes);
    if (span->kind == SIM_SPAN_KERNEL)
        json_object_set_new(entry, "launch",
                            json_integer((json_int_t)json_array_size(launches) - 1));
    append(&timeline, entry);
}

void profile_add(const Launch *launch, const SimLaunch *summary, size_t place_count) {
    json_t *lines = json_array();
    for (PlaceId id = NOWHERE + 1; id < place_count; id++) {
        const SimCounts *counts = &launch->counts[id];
        if (memcmp(counts, &(SimCounts){0}, sizeof *counts) == 0)
            continue;
        json_t *line =
            json_pack("{s:s, s:i}", "file", place_of(id).file, "line", place_of(id).line);
        if (summary->estimate)
            json_object_set_new(line, "estimated_share",
                                json_real(share_of(summary->estimate, place_of(id))));
        json_array_append_new(lines, with_counts(line, counts));
    }
    json_t *entry = json_pack("{s:s, s:o, s:o}", "kernel", summary->kernel, "grid",
                              triple(summary->grid), "block", triple(summary->block));
    json_object_set_new(entry, "registers", json_integer(summary->registers));
    json_object_set_new(entry, "local_bytes", json_integer((json_int_t)summary->local_bytes));
    json_object_set_new(with_counts(entry, &summary->counts), "lines", lines);
    if (summary->estimate)
        add_estimate(entry, summary->estimate);
    append(&launches, entry);
}

bool profile_write(void) {
    const char *path = settings()->profile_path;
    if (!path)
        return true;
    json_t *profile = json_pack("{s:o, s:o, s:o}", "card", card_entry(sim_card()), "launches",
                                launches ? launches : json_array(), "timeline",
                                timeline ? timeline : json_array());
    launches = timeline = NULL;
    bool written = json_dump_file(profile, path,
                                  JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS)) == 0;
    if (!written)
        fprintf(stderr, "error: cannot write the profile %s: %s\n", path, strerror(errno));
    json_decref(profile);
    return written;
}
