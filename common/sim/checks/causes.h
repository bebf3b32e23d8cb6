/* The likely cause of a finding, where the circumstances say more than its kind does. Each function
 * gives the sentence that ends the report, or NULL if they do not. */
#ifndef SIM_CAUSES_H
#define SIM_CAUSES_H

#include "machine/machine.h"

/* Whether a copy or a fill wrote the start of the region, and nothing went on from there. */
bool is_filled_in_part(const Region *region);

/* A load finds nothing written at `offset`. */
const char *cause_of_unwritten(const Cursor *cursor, const Region *region, uint64_t offset);

/* A kernel follows an address of the host's. */
const char *cause_of_host_address(const Launch *launch, uint64_t address);

const char *cause_of_overrun(const Region *region);
const char *cause_of_misalignment(const Region *region, uint64_t address, unsigned size);

#endif
