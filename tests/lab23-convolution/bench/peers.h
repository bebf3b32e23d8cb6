#ifndef PEERS_H
#define PEERS_H

#ifdef __cplusplus
extern "C" {
#endif

/* Each is there only if its library is. They set up again when the size changes, and otherwise keep
 * the filter that they have on the device. */
void convolve_by_cudnn(const float *image, float *out, int rows, int cols, const float *filter,
                       int radius);

/* NPP cannot put zeros outside the image: it repeats the edge. */
void convolve_by_npp(const float *image, float *out, int rows, int cols, const float *filter,
                     int radius);

#ifdef __cplusplus
}
#endif

#endif
