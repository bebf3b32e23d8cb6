/* The page that is being woven: its faults, headings and anchors. */
#ifndef WEAVE_PAGE_H
#define WEAVE_PAGE_H

#include "base/text.h"

typedef struct {
    const char *path;  /* from the workbook's top: handouts/guide/setup.md */
    const char *id;    /* guide-setup, which is also its name in the site */
    const char *lab;   /* lab02-matmul, if it is a lab's handout */
    const char *stage; /* the folder of Doxygen's input */
    int line;
    Strings anchors; /* of the headings so far */
    Strings shown;   /* the tasks, pictures and subpages that have appeared */
    int block_count;
} Page;

extern Page page;

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *slug(const char *heading);
char *plain_title(const char *title);
void put_heading(int level, const char *title);

#endif
