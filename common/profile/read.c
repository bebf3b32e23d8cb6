/* From the simulator's PROFILE and the stopwatch's lines to a Profile. */
#include "profile.h"

#include "base/files.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

/* Launches whose times differ by more than this are shown apart. */
static const double ALIKE = 1.1;

static SimCard read_card(const json_t *entry) {
    SimCard card = {0};
    snprintf(card.title, sizeof card.title, "%s", text_field(entry, "title"));
#define GET(name, meaning) card.name = real_field(entry, #name);
    SIM_CARD_FIGURES(GET)
#undef GET
    return card;
}

static SimEstimate read_estimate(const json_t *launch, const SimCard *card) {
    const json_t *details = json_object_get(launch, "estimate");
    SimEstimate estimate = {.card = card,
                            .us = real_field(launch, "estimated_us"),
                            .occupancy = real_field(launch, "occupancy"),
                            .occupancy_limit = text_field(details, "occupancy_limit"),
                            .blocks_per_sm = (unsigned)number_field(details, "blocks_per_sm"),
                            .shared_bytes = (uint64_t)real_field(details, "shared_bytes"),
                            .blocks_run = (uint64_t)real_field(details, "blocks_run"),
                            .is_sampled = json_is_true(json_object_get(details, "is_sampled")),
                            .is_lower_bound =
                                json_is_true(json_object_get(details, "is_lower_bound"))};
#define GET(name) estimate.name = real_field(details, #name)
    GET(conflicts_us), GET(local_us), GET(achieved_occupancy), GET(waves), GET(dram_bytes);
    GET(l2_bytes), GET(flops), GET(fp64_flops), GET(tensor_flops);
#undef GET
    for (SimResource resource = 0; resource < SIM_RESOURCE_COUNT; resource++) {
        const char *name = sim_resource_name(resource);
        estimate.needs_us[resource] = real_field(json_object_get(details, "needs_us"), name);
        if (field_is(launch, "bound_by", name))
            estimate.bound_by = resource;
    }
    return estimate;
}

static double volume_of(const json_t *launch, const char *key) {
    double volume = 1;
    for (size_t axis = 0; axis < 3; axis++)
        volume *= json_number_value(json_array_get(json_object_get(launch, key), axis));
    return volume;
}

static bool is_alike(const Kernel *kernel, const json_t *launch) {
    double ratio = real_field(launch, "estimated_us") / kernel->estimate.us;
    return ratio < ALIKE && ratio > 1 / ALIKE && field_is(launch, "kernel", kernel->name) &&
           json_equal(json_object_get(launch, "grid"), json_object_get(kernel->launch, "grid")) &&
           json_equal(json_object_get(launch, "block"), json_object_get(kernel->launch, "block"));
}

static Kernel *kernel_for(Profile *profile, const json_t *launch, const SimCard *card) {
    for (size_t i = profile->kernel_count; i-- > 0;)
        if (is_alike(&profile->kernels[i], launch))
            return &profile->kernels[i];
    Kernel *kernel = APPEND(profile->kernels, profile->kernel_count);
    *kernel = (Kernel){launch, text_field(launch, "kernel"), volume_of(launch, "grid"),
                       volume_of(launch, "block"), .estimate = read_estimate(launch, card)};
    return kernel;
}

/* Spans and lines of one name are paired from the last, since a task's GPU run has a warm-up. */
static void add_measurements(json_t *timeline, const char *text) {
    json_t *by_name = json_object();
    Strings lines = split(text, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        char *symbol = NULL;
        double us = strtod(lines.items[i], &symbol);
        char *name = readable_name(symbol + strspn(symbol, " "));
        if (!json_object_get(by_name, name))
            json_object_set_new(by_name, name, json_array());
        json_array_append_new(json_object_get(by_name, name), json_real(us));
        free(name);
    }
    for (size_t i = json_array_size(timeline); i-- > 0;) {
        json_t *span = json_array_get(timeline, i);
        json_t *times = json_object_get(by_name, text_field(span, "name"));
        if (json_array_size(times) == 0)
            continue;
        json_object_set(span, "measured_us", json_array_get(times, json_array_size(times) - 1));
        json_array_remove(times, json_array_size(times) - 1);
    }
}

static int costliest_first(const void *left, const void *right) {
    double a = ((const Kernel *)left)->total_us, b = ((const Kernel *)right)->total_us;
    return (a < b) - (a > b);
}

Profile read_profile(const char *folder) {
    json_error_t error;
    json_t *all = json_load_file(path_in(folder, "estimates.json"), 0, &error);
    if (!all)
        die("the simulator's estimates cannot be read: %s", error.text);
    SimCard *card = must_calloc(1, sizeof *card);
    *card = read_card(json_object_get(all, "card"));
    Profile profile = {.subject = read_bytes(path_in(folder, "subject")).data,
                       .card = *card,
                       .timeline = json_object_get(all, "timeline")};
    const char *measured = read_bytes(path_in(folder, "measured")).data;
    add_measurements(profile.timeline, measured ? measured : "");
    size_t index = 0;
    json_t *span = NULL;
    json_array_foreach (profile.timeline, index, span) {
        profile.end_us = fmax(profile.end_us, real_field(span, "estimated_end_us"));
        if (!field_is(span, "kind", "kernel"))
            continue;
        const json_t *launch =
            json_array_get(json_object_get(all, "launches"), (size_t)number_field(span, "launch"));
        Kernel *kernel = kernel_for(&profile, launch, card);
        kernel->count++;
        kernel->total_us += real_field(launch, "estimated_us");
        kernel->measured_count += json_object_get(span, "measured_us") != NULL;
        kernel->measured_total_us += real_field(span, "measured_us");
    }
    if (profile.kernels)
        qsort(profile.kernels, profile.kernel_count, sizeof *profile.kernels, costliest_first);
    return profile;
}

double span_us(const json_t *span) {
    return real_field(span, "estimated_end_us") - real_field(span, "estimated_start_us");
}

double time_of(const Profile *profile, const char *kind) {
    double us = 0;
    size_t index = 0;
    json_t *span = NULL;
    json_array_foreach (profile->timeline, index, span)
        us += field_is(span, "kind", kind) ? span_us(span) : 0;
    return us;
}

double time_on_bus(const Profile *profile) {
    return time_of(profile, "upload") + time_of(profile, "download");
}
