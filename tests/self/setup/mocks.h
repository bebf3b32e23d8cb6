/* A pretend machine for the set-up scripts: a copy of them in a folder with a space in its name,
 * with a mock nvcc, driver and mirrors, so that no test depends on what is really installed. */
#ifndef SETUP_MOCKS_H
#define SETUP_MOCKS_H

#include "shell.h"

#define OUTFILE "build/toolchain.mk"
#define ENSURE "sh common/setup/ensure.sh " OUTFILE " "
#define GPU "sh common/setup/gpu.sh " OUTFILE
#define DOCTOR "sh common/setup/doctor.sh " OUTFILE

/* Makes the machine. It has no usable toolkit, no libraries, no driver and empty mirrors. */
void make_machine(void);

/* Runs a command in the machine's workbook. $MOCKS is the folder of mocks; its bin/ leads PATH. */
Outcome in_workbook(const char *command);

/* What make reads for a variable of OUTFILE. */
char *make_variable(const char *name);

/* Puts a toolkit such as "13.0" in $MOCKS/FOLDER; $MOCKS/cuda is CUDA_HOME. Its nvcc logs each
 * call to $MOCKS/nvcc.log, and accepts only the host compiler in $MOCK_HOST if that is set. */
void install_toolkit(const char *folder, const char *release);

/* A libcuda.so.1 for CUDA `version` (13000), with a card of `arch` (90), or none if that is 0. */
void install_driver(int version, int arch);

/* Offers toolkits 12.4 and 13.0 through conda, and 13.0 and a conda client through pip, and pins
 * them in the workbook's tables. */
void fill_cuda_mirrors(void);

/* Offers, through apt, a Jansson that needs a second library. */
void fill_apt_mirror(void);

/* Skips the test on a system where the mock mirrors cannot be used. */
void require_fetching(void);

#endif
