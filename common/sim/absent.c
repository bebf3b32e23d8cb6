/* Stands in for the simulator in programs that run on a GPU. */
#include "backend.h"
#include "sim.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

bool backend_is_simulator(void) {
    return false;
}

double backend_estimate_ms(void) {
    return 0;
}

const char *backend_card(void) {
    return NULL;
}

void counts_reset(void) {}
void counts_print(unsigned topics) {}

CountsSummary counts_summary(void) {
    return (CountsSummary){0};
}

void sim_observe(SimObserver observer) {}
void sim_use_unoptimised(const char *ptx_path) {}
void sim_set_step_limit(uint64_t steps) {}
void sim_set_schedule(SimSchedule schedule) {}
void sim_restart(void) {}
void sim_flush_output(void) {}
void sim_host_faulted(const void *address, const Trace *trace) {}
void sim_call_begins(const SimHost *host, const Trace *trace) {}
void sim_call_ends(void) {}
void sim_name_device(const void *allocation, const char *name) {}
void sim_name_host(const void *array, size_t bytes, const char *name) {}
void sim_repeat_values(void *array, const void *values, size_t period) {}
void sim_hand_back(const void *array, size_t bytes) {}
void sim_mark_empty(const void *allocation) {}
void sim_mark_unwritten(const void *allocation) {}
void sim_watch(const void *allocation, SimWatch *watch) {}
void sim_spoil_arithmetic(bool spoiled) {}
void sim_fail_call(uint64_t number, void (*told)(const char *, const char *, int)) {}
void sim_report_leaks(uint64_t mark) {}
void sim_set_estimating(SimEstimating estimating) {}
void sim_use_card(const char *name) {}

const SimCard *sim_card(void) {
    return NULL;
}

double sim_timeline_us(void) {
    return 0;
}

bool sim_stop_in_kernel(void) {
    return false;
}

void *sim_vast_array(size_t bytes) {
    return NULL;
}

SimSample sim_take_sample(void) {
    return (SimSample){0};
}

int sim_last_writer(const void *address) {
    return -1;
}

uint64_t sim_spoil_downloads(bool spoiled) {
    return 0;
}

uint64_t sim_fallible_calls(void) {
    return 0;
}

uint64_t sim_leak_mark(void) {
    return 0;
}

// NOLINTEND(misc-unused-parameters)
