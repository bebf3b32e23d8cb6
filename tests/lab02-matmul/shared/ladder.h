/* The rules of the rungs between tiled.cu and fast.cu. Each holds only where 128 divides the sizes,
 * and a rung's rule asks for those below it too. */
#ifndef LADDER_H
#define LADDER_H

#include "product.h"

void require_tiles(const Product *x);
void require_columns(const Product *x);
void require_register_tiles(const Product *x);
void require_wide_loads(const Product *x);
void require_warp_tiles(const Product *x);
void require_double_buffering(const Product *x);

#endif
