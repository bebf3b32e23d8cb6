/* What can be told from a function's code alone: where parted lanes should meet again, which
 * atomics' results are never read, and which loads cannot race in shared memory. */
#ifndef SIM_PTX_FLOW_H
#define SIM_PTX_FLOW_H

#include "ptx/program.h"

void analyse_function(Function *function);

#endif
