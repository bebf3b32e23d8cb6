/* Links are written from file to file, so that they work in the sources too. */
#ifndef WEAVE_LINKS_H
#define WEAVE_LINKS_H

#include "base/text.h"

/* An address, or a command of Doxygen's that makes the link; neither for what the site lacks. */
typedef struct {
    const char *address, *command;
} Link;

Link link_to(const char *target);

/* The path, from the workbook's top, of what a link on this page leads to. */
char *resolve(const char *target);
char *page_id(const char *path);
Strings matching_paths(const char *pattern);
void put_image(const char *description, const char *target);
void put_remaining_subpages(void);

#endif
