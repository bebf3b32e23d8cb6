#ifndef PEERS_H
#define PEERS_H

#include "attention.h"

#ifdef __cplusplus
extern "C" {
#endif

/* There only if cuDNN 9.13 or later is. It plans each new size once, and that call is never timed.
 */
void attend_by_cudnn(const Half *q, const Half *k, const Half *v, Half *out, int heads, int n,
                     int d);

#ifdef __cplusplus
}
#endif

#endif
