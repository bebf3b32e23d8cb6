/* Running the CUDA programs in a suite's programs/ folder on the simulator. */
#ifndef CUDA_PROGRAM_H
#define CUDA_PROGRAM_H

#include "shell.h"

/* Runs tests/self/SUITE/programs/NAME.cu, given as "SUITE/programs/NAME", with `environment` (such
 * as "SIM_STEP_LIMIT=1000", or "") and shell `arguments`. It also runs on the simulator built with
 * AddressSanitizer and UBSan, which must end the same way and find nothing. */
Outcome run_cuda_program(const char *environment, const char *program, const char *arguments);

#endif
