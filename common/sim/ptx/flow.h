/* What can be told from a function's code alone: where parted lanes should meet again, and which
 * atomics' results are never read. */
#ifndef SIM_PTX_FLOW_H
#define SIM_PTX_FLOW_H

#include "ptx/program.h"

void analyse_function(Function *function);

#endif
