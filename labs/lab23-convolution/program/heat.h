/* The stencil at work. */
#ifndef HEAT_H
#define HEAT_H

#include <stdbool.h>

/* Lets heat spread from the middle of a cube, and shows it. Returns false if a step is wrong. */
bool spread_heat(void);

#endif
