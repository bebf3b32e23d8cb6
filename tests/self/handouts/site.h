/* Looking at a built site. */
#ifndef SITE_H
#define SITE_H

#include "shell.h"

#include <glob.h>

/* The folder of the site that `make handouts` built before the tests began. */
const char *built_site(void);

/* The paths that match a pattern, which may hold {a,b}. There must be some. */
glob_t paths_matching(const char *pattern);

/* A line for each link, anchor or picture that leads nowhere or is loaded from the network. */
char *broken_links(const char *site);

/* The text of a site's pages and scripts, in the form that shows() and leaked_line() take. */
char *site_text(const char *site);

/* Whether the text has these words, whatever their spacing and Markdown. */
bool shows(const char *text, const char *words);

/* A line of this solution that the text has and students were not given, or NULL. */
char *leaked_line(const char *text, const char *path);

/* The code that students must not see, but for the patches, which quote it. */
#define SECRETS "solutions/lab*/*.{c,cu,cuh,h}"

#endif
