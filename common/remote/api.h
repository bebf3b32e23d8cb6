/* Declares all that may cross the wire besides a task's own functions. */
#ifndef REMOTE_API_H
#define REMOTE_API_H

#include "host/hooks.h"
#include "sim.h"

#ifdef WITH_LIBRARIES
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cusolverDn.h>
#endif

#endif
