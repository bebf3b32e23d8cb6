/* What `make profile` shows, and the parts that work it out and write it. */
#ifndef PROFILE_H
#define PROFILE_H

#include "base/text.h"
#include "estimate.h"

#include <stdio.h>

enum { MOST_KERNELS_SHOWN = 12, MOST_HINTS = 2, LANES = 32, SECTOR_BYTES = 32 };

/* Something to try. */
typedef struct {
    const char *title, *text;
    Place place; /* line 0 if no line is to blame */
    double speedup;
} Hint;

typedef struct {
    Hint best[MOST_HINTS];
    size_t count;
} Hints;

/* Launches of one function that have one shape, and take about as long. The first stands for all.
 */
typedef struct {
    const json_t *launch; /* as PROFILE has it */
    const char *name;
    double blocks, threads;
    SimEstimate estimate;
    size_t count, measured_count;
    double total_us, measured_total_us;
} Kernel;

typedef struct {
    const char *subject;
    const char *gpu;  /* that measured, or "" */
    Strings warnings; /* about the run as a whole */
    SimCard card;
    Kernel *kernels; /* the costliest first */
    size_t kernel_count;
    json_t *timeline; /* as PROFILE has it; a span that was measured also has `measured_us` */
    double end_us;
} Profile;

/* read.c: from the files that a run left in its folder. */
Profile read_profile(const char *folder);

double span_us(const json_t *span);

/* Of the spans of one kind, or of the copies across the bus. */
double time_of(const Profile *profile, const char *kind);
double time_on_bus(const Profile *profile);

/* hints.c and program_hints.c: the greatest gain first. */
Hints kernel_hints(const Kernel *kernel);
Hints program_hints(const Profile *profile);
void offer_hint(Hints *hints, Hint hint);

/* words.c */
typedef struct {
    const char *label;   /* as Nsight Compute has it */
    const char *meaning; /* of being bound by it */
} ResourceWords;

ResourceWords words_for(SimResource resource);
char *time_text(double us);
char *bytes_text(double bytes);
char *shape_text(const Kernel *kernel);
char *speedup_text(double speedup);
char *occupancy_text(const Kernel *kernel);

/* In per cent of the peak: of one resource, and of the busiest that computes or that moves data. */
double throughput(const Kernel *kernel, SimResource resource);
double compute_throughput(const Kernel *kernel);
double memory_throughput(const Kernel *kernel);

/* Of a launch or a line: the sectors beyond those that its bytes would fill, and its conflicts. */
double excess_sectors(const json_t *counts);
double bank_conflicts(const json_t *counts);

/* summary.c, page.c, and the page's parts: roofline.c, timeline.c and source.c. */
void print_summary(FILE *out, const Profile *profile);
void write_page(FILE *out, const Profile *profile);
void write_roofline(FILE *out, const Kernel *kernel);
void write_timeline(FILE *out, const Profile *profile);
void write_source(FILE *out, const Kernel *kernel);

#endif
