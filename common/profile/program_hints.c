/* What to try in the program around the kernels. A speedup here is that of the whole timeline. */
#include "profile.h"

enum { MANY_LAUNCHES = 10 };

static bool crosses_bus(const json_t *span) {
    return field_is(span, "kind", "upload") || field_is(span, "kind", "download");
}

/* A copy from pageable memory is known by its speed. */
static Hint pageable_copies(const Profile *profile) {
    const SimCard *card = &profile->card;
    double saved_us = 0;
    size_t index = 0;
    json_t *span = NULL;
    json_array_foreach (profile->timeline, index, span) {
        double bytes = real_field(span, "bytes");
        if (crosses_bus(span))
            saved_us += fmax(0, span_us(span) - card->copy_us - bytes / card->pinned_gbs / 1e3);
    }
    return (Hint){
        "Pageable Copies",
        must_format("Copies across the bus take %s of the %s. Allocate the host's arrays with "
                    "cudaMallocHost, or better, keep the data on the device between kernels.",
                    time_text(time_on_bus(profile)), time_text(profile->end_us)),
        .speedup = profile->end_us / fmax(profile->end_us - saved_us,
                                          profile->end_us * card->pageable_gbs / card->pinned_gbs)};
}

static Hint no_overlap(const Profile *profile) {
    double computing_us = time_of(profile, "kernel") + time_of(profile, "library"),
           busiest_us =
               fmax(computing_us, fmax(time_of(profile, "upload"), time_of(profile, "download"))),
           hidden_us = computing_us + time_on_bus(profile) - busiest_us;
    if (hidden_us < MANY_LAUNCHES * profile->card.copy_us)
        return (Hint){0};
    return (Hint){
        "Copies and Kernels Take Turns",
        "An upload, a kernel and a download can run at once. Split the data into pieces in "
        "several streams, with cudaMemcpyAsync from pinned memory.",
        .speedup = profile->end_us / fmax(busiest_us, profile->end_us - hidden_us)};
}

static Hint many_launches(const Profile *profile) {
    size_t count = 0;
    for (const Kernel *kernel = profile->kernels; kernel < profile->kernels + profile->kernel_count;
         kernel++)
        count += kernel->estimate.bound_by == SIM_LAUNCH ? kernel->count : 0;
    if (count < MANY_LAUNCHES)
        return (Hint){0};
    double saved_us = (double)count / 2 * fmax(profile->card.call_us, profile->card.launch_us);
    return (Hint){
        "Many Short Launches",
        must_format("%zu launches take longer to start than to run. Fuse them, or replay them "
                    "as a CUDA graph. The gain is for half as many.",
                    count),
        .speedup = profile->end_us / fmax(profile->end_us - saved_us, profile->end_us / 2)};
}

/* Overlap needs pinned memory first, so only one of these is offered. */
Hints program_hints(const Profile *profile) {
    Hints hints = {0};
    offer_hint(&hints, pageable_copies(profile));
    if (hints.count == 0)
        offer_hint(&hints, no_overlap(profile));
    offer_hint(&hints, many_launches(profile));
    hints.count = hints.count > 0;
    return hints;
}
