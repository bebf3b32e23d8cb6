#include "base/text.h"

#include "base/process.h"

#include <locale.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

void add_string(Strings *strings, const char *text) {
    *APPEND(strings->items, strings->count) = (char *)text;
}

Strings split(const char *text, const char *separators) {
    Strings words = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        add_string(&words, must_format("%.*s", (int)length, text));
        text += length;
    }
    return words;
}

void free_strings(Strings strings) {
    for (size_t i = 0; i < strings.count; i++)
        free(strings.items[i]);
    free(strings.items);
}

char *join(Strings strings, const char *separator) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (size_t i = 0; i < strings.count; i++)
        fprintf(out, "%s%s", i ? separator : "", strings.items[i]);
    fclose(out);
    return text;
}

bool has_string(Strings strings, const char *text) {
    for (size_t i = 0; i < strings.count; i++)
        if (strcmp(strings.items[i], text) == 0)
            return true;
    return false;
}

bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A few patterns serve thousands of names, so each is compiled once. */
static const regex_t *compiled(const char *pattern) {
    static struct {
        char *pattern;
        regex_t expression;
    } * known;
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (strcmp(known[i].pattern, pattern) == 0)
            return &known[i].expression;
    APPEND(known, count)->pattern = must_format("%s", pattern);
    if (regcomp(&known[count - 1].expression, pattern, REG_EXTENDED | REG_ICASE) != 0)
        die("bad pattern %s", pattern);
    return &known[count - 1].expression;
}

bool matches(const char *text, const char *pattern, Strings *groups) {
    const regex_t *expression = compiled(pattern);
    regmatch_t parts[10];
    if (regexec(expression, text, groups ? COUNT_OF(parts) : 0, parts, 0) != 0)
        return false;
    if (groups)
        *groups = (Strings){0};
    for (size_t i = 0; groups && i <= expression->re_nsub; i++)
        add_string(groups, must_format("%.*s", (int)(parts[i].rm_eo - parts[i].rm_so),
                                       parts[i].rm_so < 0 ? "" : text + parts[i].rm_so));
    return true;
}

char *printable(const char *text) {
    json_t *clean = json_text(text);
    char *line = must_format("%s", json_string_value(clean));
    json_decref(clean);
    for (char *at = line; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    return line;
}

char *escaped(const char *text, int is_plain(int), const char *format) {
    char *result = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&result, &size);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        fprintf(out, is_plain(*at) ? "%c" : format, *at);
    fclose(out);
    return result;
}

static int is_not_markup(int byte) {
    return !strchr("<>&\"'", byte);
}

char *html(const char *text) {
    return escaped(text, is_not_markup, "&#%d;");
}

json_t *json_text(const char *text) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    char *clean = must_format("%s", text);
    for (char *at = clean; *at;) {
        wchar_t character = 0;
        size_t length = mbrtowc(&character, at, strlen(at), &(mbstate_t){0});
        if (length > 4 || !(iswprint((wint_t)character) || *at == '\n' || *at == '\t')) {
            *at = *at == '\r' ? ' ' : '?';
            length = 1;
        }
        at += length;
    }
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    json_t *string = json_string(clean);
    free(clean);
    return string;
}

const char *text_field(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

int number_field(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

double real_field(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

bool field_is(const json_t *object, const char *key, const char *text) {
    return strcmp(text_field(object, key), text) == 0;
}

json_t *json_points(double points) {
    json_int_t whole = (json_int_t)points;
    return (double)whole == points ? json_integer(whole) : json_real(points);
}
