/* What textures and 3D copies need of channel formats and cudaArrays. */
#ifndef SIM_ARRAYS_H
#define SIM_ARRAYS_H

#include "machine/textures.h"
#include "runtime/runtime.h"

/* Sets the channels of `texels`. False if no texture can have this format. */
bool set_channels(Texels *texels, struct cudaChannelFormatDesc format);

/* NULL unless the array is a live one. */
const Texels *array_texels(cudaArray_const_t array, const char *function);

/* The same copy between pitched pointers, in `*plain` if it had to be changed. NULL if it does not
 * fit its arrays. */
const struct cudaMemcpy3DParms *without_arrays(const struct cudaMemcpy3DParms *copy,
                                               struct cudaMemcpy3DParms *plain);

#endif
