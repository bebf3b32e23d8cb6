#include "prose.h"

#include "links.h"
#include "page.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void put_literal(const char *at) {
    if (strchr("\\@#%&<>$\"*_[]`", *at))
        printf("\\%c", *at);
    else
        putchar(*at);
    /* An empty element keeps apart what would make a dash, a scope, a link or a comment's end. */
    if (starts_with(at, "--") || starts_with(at, "::") || starts_with(at, "*/") ||
        (*at == ':' && isalpha((unsigned char)at[1])))
        printf("<span></span>");
}

/* Each of these returns what follows the thing at `at`, or NULL if that is something else. */

static const char *try_code(const char *at) {
    size_t ticks = strspn(at, "`");
    const char *end = ticks ? strstr(at + ticks, must_format("%.*s", (int)ticks, at)) : NULL;
    if (!end)
        return NULL;
    printf("<code>");
    for (const char *inside = at + ticks; inside < end; inside++) {
        if (starts_with(inside, "\\|"))
            putchar(*inside);
        else
            put_literal(*inside == '\n' ? " " : inside);
    }
    printf("</code>");
    return end + ticks;
}

static const char *try_formula(const char *at) {
    const char *end = starts_with(at, "$$") ? strstr(at + 2, "$$") : NULL;
    if (end) {
        printf("\\f[%.*s\\f]", (int)(end - at - 2), at + 2);
        return end + 2;
    }
    end = *at == '$' && !isspace((unsigned char)at[1]) ? strpbrk(at + 1, "$`\n") : NULL;
    if (!end || *end != '$' || isspace((unsigned char)end[-1]) || isdigit((unsigned char)end[1]))
        return NULL;
    printf("\\f$%.*s\\f$", (int)(end - at - 1), at + 1);
    return end + 1;
}

static void put_link(const char *text, const char *target) {
    Link link = link_to(target);
    if (link.command) {
        printf("%s \"%s\"", link.command, plain_title(text));
    } else if (link.address) {
        printf("<a href=\"%s\">", link.address);
        put_prose(text);
        printf("</a>");
    } else {
        put_prose(text);
    }
}

static const char *try_link(const char *at) {
    bool is_image = starts_with(at, "![");
    if (at[is_image] != '[')
        return NULL;
    const char *text = at + is_image + 1;
    const char *middle = strchr(text, ']');
    const char *end = middle && middle[1] == '(' ? strchr(middle, ')') : NULL;
    if (!end)
        return NULL;
    const char *target = must_format("%.*s", (int)strcspn(middle + 2, " )"), middle + 2);
    (is_image ? put_image : put_link)(must_format("%.*s", (int)(middle - text), text), target);
    return end + 1;
}

static const char *try_bold(const char *at) {
    const char *end = starts_with(at, "**") && at[2] != ' ' ? strstr(at + 2, "**") : NULL;
    if (!end)
        return NULL;
    printf("<b>");
    put_prose(must_format("%.*s", (int)(end - at - 2), at + 2));
    printf("</b>");
    return end + 2;
}

static const char *try_escape(const char *at) {
    if (*at != '\\' || !ispunct((unsigned char)at[1]))
        return NULL;
    if (at[1] == '|')
        putchar('\\');
    put_literal(at + 1);
    return at + 2;
}

/* What Doxygen reads as Markdown does: emphasis, line breaks, quotations and a table's rule. */
static const char *try_markup(const char *at, bool starts_line) {
    size_t length = strspn(at, "*_");
    if (starts_with(at, "<br>"))
        length = strlen("<br>");
    else if (starts_line && *at == '>')
        length = 1;
    else if (starts_line && strspn(at, "|-: ") == strcspn(at, "\n"))
        length = strcspn(at, "\n");
    printf("%.*s", (int)length, at);
    return length ? at + length : NULL;
}

void put_prose(const char *text) {
    for (const char *at = text; *at;) {
        const char *next = try_code(at);
        next = next ? next : try_formula(at);
        next = next ? next : try_link(at);
        next = next ? next : try_bold(at);
        next = next ? next : try_escape(at);
        next = next ? next : try_markup(at, at == text || at[-1] == '\n');
        if (!next)
            put_literal(at);
        at = next ? next : at + 1;
    }
}
