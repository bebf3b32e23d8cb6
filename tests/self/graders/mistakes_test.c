/* A patch opens with what the mistake is, and then lines that say what must come of it:
 *
 *   Kind: one of KINDS
 *   Says: text that the feedback must hold; there may be several
 *   Leads: text that its first finding or advice must hold
 *   Blames: text on a line that the feedback must name by its number
 *   Score: what it earns, such as 40 / 50 */
#include "catalogue.h"

#include <stdlib.h>

static const char *const KINDS[] = {
    "edges",         "indices",         "barriers",        "locks and atomics", "uninitialised",
    "whose pointer", "sizes",           "solver contract", "ignored errors",    "arithmetic",
    "wrong means",   "does not return", "launches",        "long arrays",       "first tries"};

static char *field(const Entry *entry, const char *name) {
    return shell("sed -n '/^--- /q; s/^%s: //p' %s", name, entry->path).output;
}

static char *patched_lab(const Entry *entry) {
    char *folder = solved_lab(entry);
    Outcome patched = shell("%s --batch --forward --fuzz=0 --strip=0 --directory=%s <%s",
                            toolchain_setting("PATCH"), folder, entry->path);
    cr_assert_eq(patched.status, 0, "%s: %s", entry->path, patched.output);
    return folder;
}

static bool names_line_with(const char *feedback, const char *folder, const Entry *entry,
                            const char *text) {
    char *places = shell("grep -HnFf %s %s/%s.c* | cut -d : -f 1,2", scratch_file("blamed", text),
                         folder, entry->task)
                       .output;
    for (char *place = strtok(places, "\n"); place; place = strtok(NULL, "\n"))
        for (const char *at = feedback; (at = strstr(at, place)); at++)
            if (!strchr("0123456789", at[strlen(place)]))
                return true;
    return false;
}

/* Of the feedback, up to an empty line or the end of the first finding. */
static const char *first_paragraph(const char *output) {
    char *text = formatted("%s", strstr(output, " ---\n") ? strstr(output, " ---\n") : "");
    if (strstr(text, "\n\n"))
        *strstr(text, "\n\n") = '\0';
    return text;
}

ParameterizedTestParameters(mistakes, are_rejected_and_explained) {
    return sample_of(MISTAKES);
}

ParameterizedTest(const Entry *entry, mistakes, are_rejected_and_explained) {
    char *folder = patched_lab(entry);
    Outcome graded = grade_entry(entry);
    cr_expect_neq(graded.status, 0, "%s is accepted", entry->path);
    char *sayings = field(entry, "Says");
    cr_assert(*sayings, "%s expects no diagnosis", entry->path);
    for (char *text = strtok(sayings, "\n"); text; text = strtok(NULL, "\n"))
        cr_expect(strstr(graded.output, text), "%s: no \"%s\" in:\n%s", entry->path, text,
                  graded.output);
    char *lead = strtok(field(entry, "Leads"), "\n"), *score = strtok(field(entry, "Score"), "\n");
    cr_expect(!lead || strstr(first_paragraph(graded.output), lead),
              "%s: \"%s\" does not lead:\n%s", entry->path, lead, graded.output);
    cr_expect(!score || strstr(graded.output, formatted("Score: %s\n", score)),
              "%s does not score %s:\n%s", entry->path, score, graded.output);
    char *blamed = field(entry, "Blames");
    cr_expect(!*blamed || names_line_with(graded.output, folder, entry, blamed),
              "%s: the line with %s is not named in:\n%s", entry->path, blamed, graded.output);
}

Test(mistakes, all_still_fit_the_solutions) {
    Catalogue all = catalogue(MISTAKES);
    for (size_t i = 0; i < all.count; i++)
        patched_lab(&all.entries[i]);
}

Test(mistakes, cover_every_kind) {
    const char *kinds = shell("grep -h '^Kind: ' " MISTAKES).output;
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++)
        cr_expect(strstr(kinds, formatted("Kind: %s\n", KINDS[i])), "none of kind %s", KINDS[i]);
}
