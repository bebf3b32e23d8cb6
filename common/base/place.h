/* Source lines of the user's code, each known by a small number. */
#ifndef SIM_PLACE_H
#define SIM_PLACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t PlaceId;

enum { NOWHERE = 0 };

typedef struct {
    const char *file; /* relative, if it is below the working folder */
    int line;
} Place;

PlaceId place_intern(const char *file, int line);
Place place_of(PlaceId id);

/* One more than the largest id so far. */
size_t place_count(void);

/* Whether a file lies below `folder`, or has a link of the same name there: some package managers
 * build an include folder out of links. Neither path may itself pass through a link. */
bool folder_offers(const char *folder, const char *real_path);

/* False for the headers of the toolkit and the system, which are never to blame. */
bool is_users_file(const char *path);

/* The text of the line without its indentation, or NULL if the file cannot be read. Free it. */
char *place_source_line(Place place);

/* A C++ symbol as its source spells it, without scope or parameters. Free it. */
char *readable_name(const char *symbol);

#endif
