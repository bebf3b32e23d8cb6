#include "timing/cards.h"

#include "base/alloc.h"
#include "estimate.h"
#include "machine/events.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIGURE_AT(name, meaning) {#name, offsetof(SimCard, name)},

static const struct {
    const char *name;
    size_t offset;
} FIGURES[] = {SIM_CARD_FIGURES(FIGURE_AT)};

static const char BLANKS[] = " \t\r";

static double *figure_of(SimCard *card, size_t index) {
    return (double *)((char *)card + FIGURES[index].offset);
}

/* Not strtod, which follows the locale that the user's program has chosen. 0 if it is no number. */
static double decimal(const char *text) {
    double digits = 0, scale = 0;
    for (; *text && !strchr(BLANKS, *text); text++) {
        if (*text >= '0' && *text <= '9') {
            digits = 10 * digits + (*text - '0');
            scale *= 10;
        } else if (*text == '.' && scale == 0) {
            scale = 1;
        } else {
            return 0;
        }
    }
    return text[strspn(text, BLANKS)] ? 0 : scale > 0 ? digits / scale : digits;
}

static char *parse_line(char *line, int number, SimCard *card) {
    line += strspn(line, BLANKS);
    line[strcspn(line, "#\r")] = '\0';
    const char *key = strsep(&line, BLANKS), *value = line ? line + strspn(line, BLANKS) : "";
    if (!*key)
        return NULL;
    if (strcmp(key, "title") == 0) {
        snprintf(card->title, sizeof card->title, "%s", value);
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(FIGURES); i++) {
        if (strcmp(key, FIGURES[i].name) != 0)
            continue;
        if (*figure_of(card, i) > 0)
            return must_format("line %d gives %s again", number, key);
        *figure_of(card, i) = decimal(value);
        return *figure_of(card, i) > 0 && *figure_of(card, i) < 1e12
                   ? NULL
                   : must_format("line %d: %s must be a positive number, not '%s'", number, key,
                                 value);
    }
    return must_format("line %d: no figure is called '%s'", number, key);
}

char *card_parse(const char *text, SimCard *card) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    size_t mark = strlen(BYTE_ORDER_MARK);
    char *copy = must_format("%s", text + (strncmp(text, BYTE_ORDER_MARK, mark) ? 0 : mark));
    char *rest = copy, *fault = NULL;
    *card = (SimCard){0};
    for (int number = 1; rest && !fault; number++)
        fault = parse_line(strsep(&rest, "\n"), number, card);
    free(copy);
    for (size_t i = 0; i < COUNT_OF(FIGURES) && !fault; i++)
        if (*figure_of(card, i) == 0)
            fault = must_format("%s is missing", FIGURES[i].name);
    return fault || card->title[0] ? fault : must_format("title is missing");
}

static SimCard current;

void sim_use_card(const char *name) {
    for (const char *const *file = card_files; *file; file += 2) {
        if (strcasecmp(file[0], name) != 0)
            continue;
        char *fault = card_parse(file[1], &current);
        if (fault) {
            fprintf(stderr, "error: common/cards/%s.txt: %s\n", file[0], fault);
            _exit(EXIT_FAILURE);
        }
        timing_forget();
        snprintf(current.name, sizeof current.name, "%s", file[0]);
        return;
    }
    fprintf(stderr, "error: there is no card '%s'; the cards are", name);
    for (const char *const *file = card_files; *file; file += 2)
        fprintf(stderr, " %s", *file);
    fputc('\n', stderr);
    _exit(EXIT_FAILURE);
}

const SimCard *sim_card(void) {
    if (!current.name[0]) {
        const char *name = getenv("SIM_CARD");
        sim_use_card(name && *name ? name : "h100");
    }
    return &current;
}
