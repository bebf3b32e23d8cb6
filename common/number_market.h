/** @file
 * For number_file.c: NIST's Matrix Market format.
 */
#ifndef NUMBER_MARKET_H
#define NUMBER_MARKET_H

#include "number_source.h"

/** Whether `line` is the banner that opens such a file. */
bool is_market_banner(const char *line);

/** From the banner on, reads the entries as NumberEntries describes them. The caller frees them,
 * also on failure. */
bool market_read_entries(NumberSource *source, NumberEntries *matrix);

/** The same, into the source's table. */
bool market_read_table(NumberSource *source);

#endif
