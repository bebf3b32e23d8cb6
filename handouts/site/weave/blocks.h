/* Code and what commands print. Each block goes to a file of its own, which the page includes, so
 * that Doxygen looks for no commands in it. */
#ifndef WEAVE_BLOCKS_H
#define WEAVE_BLOCKS_H

#include "base/text.h"

void put_source(Strings lines, size_t first, size_t end, bool numbered);
void put_fence(const char *indent, Strings options, Strings lines);
void put_listing(const char *path, const char *function);
void put_html(const char *html);

#endif
