/* Pages that are one file each, with no script, and fetch nothing. */
#ifndef COURSE_HTML_H
#define COURSE_HTML_H

#include <stdbool.h>
#include <stdio.h>

/* Any bytes as text that prints: markup is escaped if `is_html`, and what is no UTF-8 becomes '?'.
 */
void put_text(FILE *out, const char *text, size_t size, bool is_html);
void put_html(FILE *out, const char *text);

/* A link to a student's page of feedback, from the top of TO. */
void put_link(FILE *out, const char *file_name, const char *name);

/* All up to the end of the page's heading. */
void begin_page(FILE *out, const char *title, const char *heading);

#endif
