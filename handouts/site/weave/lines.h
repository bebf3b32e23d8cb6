/* Text as lines, the empty ones too, and with no space at their ends. */
#ifndef WEAVE_LINES_H
#define WEAVE_LINES_H

#include "base/text.h"

Strings lines_of(const char *text);
Strings lines_of_file(const char *path);

/* The lines from `first` up to `end`, as one text. */
char *joined(Strings lines, size_t first, size_t end);

#endif
