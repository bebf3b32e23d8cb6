/* For the peers that call cuDNN: as CUDA_CHECK(). */
#ifndef CUDNN_CHECK_H
#define CUDNN_CHECK_H

#include <cudnn.h>
#include <err.h>
#include <stdlib.h>

#define CUDNN_CHECK(call) cudnn_check_status((call), #call)

static inline void cudnn_check_status(cudnnStatus_t status, const char *call) {
    if (status != CUDNN_STATUS_SUCCESS)
        errx(EXIT_FAILURE, "%s failed: %s", call, cudnnGetErrorString(status));
}

#endif
