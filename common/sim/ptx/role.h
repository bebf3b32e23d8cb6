/* `volatile` marks both flags, which threads may touch at any time, and data, which they must take
 * turns at. PTX does not say which is meant, but what becomes of a loaded value does. */
#ifndef SIM_PTX_ROLE_H
#define SIM_PTX_ROLE_H

#include "ptx/program.h"

/* Sets the instructions' roles and the function's habits, once it has been analysed. */
void assign_roles(Function *function);

#endif
