/* The calculator's menu, on standard input. */
#ifndef MENU_H
#define MENU_H

#include "calculator.h"

/* Asks until the answer is 0 or the input ends. A typo asks again. */
void menu_run(Calculator *calculator);

#endif
