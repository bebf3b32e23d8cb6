/* Turns one page of the handouts, which is ordinary Markdown, into Doxygen's input on standard
 * output. On the way it weaves in code, contracts, hints and the output of real commands.
 * handouts/guide/writing.md describes what a page may ask for.
 *
 * A run is short and handles one page, so nothing is freed.
 */
#ifndef WEAVE_H
#define WEAVE_H

#include "base/alloc.h"

#include <stdbool.h>

typedef struct {
    char **at;
    size_t count;
} Strings;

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

/* text.c */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);
bool exists(const char *path);
void add(Strings *strings, const char *text);
bool contains(Strings strings, const char *text);
Strings words_of(const char *text);
Strings lines_of_file(const char *path);
/* Runs a program, and sets `*status` to its exit status. */
Strings lines_of_command(const char *const arguments[], int *status);
Strings matching_paths(const char *pattern);
char *joined(Strings lines, size_t first, size_t end);

/* links.c */
char *page_id(const char *path);
char *slug(const char *heading);
/* The path, from the workbook's top, of what a link on this page leads to. */
char *resolve(const char *target);
void put_link(const char *text, const char *target);
void put_image(const char *description, const char *target);
void put_remaining_subpages(void);

/* prose.c */
void put_prose(const char *text);
void put_heading(int level, const char *title);
char *plain_title(const char *title);

/* blocks.c */
void put_source(Strings lines, size_t first, size_t end, bool numbered);
void put_fence(const char *indent, Strings options, Strings lines);
void put_listing(const char *path, const char *function);
void put_html(const char *html);

/* labs.c */
void put_lab_table(void);
void put_task_table(void);
void put_rules(void);
void put_task(const char *file);
void put_challenges(void);
void put_remaining_tasks(void);

#endif
