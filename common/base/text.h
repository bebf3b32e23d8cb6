/* Strings, and the fields of JSON objects. The programs that use these end soon, and free little.
 */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/alloc.h"

#include <jansson.h>
#include <stdbool.h>

typedef struct {
    char **items;
    size_t count;
} Strings;

void add_string(Strings *strings, const char *text);
Strings split(const char *text, const char *separators);
/* For what split(), matches() and list_files() return. */
void free_strings(Strings strings);
char *join(Strings strings, const char *separator);
bool has_string(Strings strings, const char *text);
bool starts_with(const char *text, const char *start);

/* Matches an extended regular expression, ignoring case. `groups` may be NULL. */
bool matches(const char *text, const char *pattern, Strings *groups);

/* One printable line of valid UTF-8. */
char *printable(const char *text);

/* Writes each byte that `is_plain` refuses by the format, which takes its number. */
char *escaped(const char *text, int is_plain(int), const char *format);
char *html(const char *text);

/* A JSON string of text that may hold any bytes. Control characters and bad UTF-8 become '?'. */
json_t *json_text(const char *text);

/* A whole number where it can be. Dump it with POINTS_PRECISION, or 0.1 gets 17 digits. */
json_t *json_points(double points);
#define POINTS_PRECISION JSON_REAL_PRECISION(10)

/* A field of an object: "" or 0 if it is absent. */
const char *text_field(const json_t *object, const char *key);
int number_field(const json_t *object, const char *key);
double real_field(const json_t *object, const char *key);
bool field_is(const json_t *object, const char *key, const char *text);

#endif
