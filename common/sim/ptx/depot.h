/* nvcc packs a function's local arrays into one depot and takes each one's address as
 * `add %rd, %SP, offset`. Turning those into addresses of separate objects lets an overrun of one
 * array be seen even where it lands in the next. */
#ifndef SIM_PTX_DEPOT_H
#define SIM_PTX_DEPOT_H

#include "ptx/program.h"

void split_depot(const Module *module, Function *function);

#endif
