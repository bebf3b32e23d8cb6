/* The file that SIM_TRACE names: one JSON value a line, in the order in which things happened.
 * An object says what it `is`:
 *   place     id, file, line: before the first line that uses the id
 *   pattern   id, lanes (a mask), and each one's offset from the first; likewise
 *   launch    number, kernel, symbol, grid, block, place, and sizes: the arguments that might be
 *             counts. What follows belongs to it
 *   array     space, bytes, alignment, pitch, type, and perhaps name, symbol, made (a place) and
 *             pointers: [parameter, offset within it] for each argument that points into it.
 *             A launch's arrays are numbered from 0 in this order
 *   block     block: its requests are recorded
 *   barrier   block, place
 *   cut       block: the rest of it is not recorded
 *   mark      block, thread, place, fault, access, array, offset, size, and for a race `other`
 *   finding   kind, place, summary, report, and perhaps block and thread
 *   end       whether there were more marks than were written
 *   skipped   a launch of which nothing is recorded
 * An array is one request of a warp:
 *   [block, warp, place, array, access, size, the first lane's offset, pattern, cost, bytes]
 * `cost` counts sectors in global memory and conflicts in shared memory. `bytes` is what the lanes'
 * places hold afterwards, each place once, in hex, with ?? for a byte that nobody wrote. It is left
 * out if the block's earlier requests have said the same. */
#ifndef SIM_RECORDER_LOG_H
#define SIM_RECORDER_LOG_H

#include "machine/events.h"

#include <jansson.h>

bool log_is_wanted(void);
size_t log_bytes(void);
void log_flush(void);

/* Writes a line, and lets go of the value. */
void log_value(json_t *value);

/* Of text that is not UTF-8, only the ASCII is kept. */
json_t *log_text(const char *text);

/* Both return an id, which the log has explained by now. */
int log_place(PlaceId id);
int log_pattern(const Access *access);

void log_launch(const Launch *launch, uint64_t number);

/* The region's number within the launch, which the log has explained by now. */
int log_array(const Cursor *cursor, const Region *region);

#endif
