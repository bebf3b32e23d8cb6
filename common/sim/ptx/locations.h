/* .file and .loc: which line of the user's code each instruction came from. */
#ifndef SIM_PTX_LOCATIONS_H
#define SIM_PTX_LOCATIONS_H

#include "ptx/parser.h"

void collect_files(Parser *parser);
void parse_loc(Parser *parser);

#endif
