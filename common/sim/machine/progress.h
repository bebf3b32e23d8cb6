/* The line that tells a person at a terminal how far a slow simulation has come. It stands after
 * the cursor, so it must be erased before anything else is printed. */
#ifndef SIM_MACHINE_PROGRESS_H
#define SIM_MACHINE_PROGRESS_H

#include "machine/machine.h"

/* Returns the launch's step at which to call again. */
uint64_t progress_note(const Launch *launch, uint64_t finished_blocks);

void progress_launch_ended(void);
void progress_erase(void);

#endif
