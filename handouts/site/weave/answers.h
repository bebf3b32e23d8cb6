/* The answers to a handout's questions, folded. */
#ifndef WEAVE_ANSWERS_H
#define WEAVE_ANSWERS_H

#include "base/text.h"

/* As Markdown: the part of this lab's answers.md under a heading, less what is set for marks. */
Strings folded_answers(const char *path, const char *heading);

#endif
