/* Each finding's page: its program has that finding, and its fix removes it. */
#include "site.h"
#include "workbook.h"

#include <stdio.h>

/* The kinds that the simulator can report, a line each. */
static char *kinds(void) {
    char *list = shell("sed -n 's/.*\\[FINDING_[A-Z_]*\\] = \"\\(.*\\)\",/\\1/p' "
                       "common/sim/checks/finding.c | sort -u")
                     .output;
    cr_assert(strstr(list, "out-of-bounds\n"), "%s", list);
    return list;
}

/* The lines of a page's diff, less those that start with `dropped`. */
static char *diff_side(const char *kind, char dropped) {
    return shell("sed -n '/^```diff/,/^```$/{/^[`%c]/d; s/^.//; p}' handouts/findings/%s.md",
                 dropped, kind)
        .output;
}

static const char *fixed_program(const char *kind) {
    const char *program = file_text(formatted("handouts/findings/%s.cu", kind));
    const char *before = diff_side(kind, '+');
    const char *place = strstr(program, before);
    cr_assert(*before && place, "the fix of %s does not fit its program", kind);
    return scratch_file(formatted("%s.cu", kind),
                        formatted("%.*s%s%s", (int)(place - program), program, diff_side(kind, '-'),
                                  place + strlen(before)));
}

Test(findings, each_kind_has_a_page_with_its_report) {
    char *rest = kinds();
    for (const char *kind = NULL; (kind = strtok_r(rest, "\n", &rest));) {
        Outcome reported = shell("grep -o '^<.*class=\"finding\">.*]$' %s/findings-%s.html | "
                                 "sed 's/.*\\[//' | sort -u",
                                 built_site(), kind);
        cr_expect_str_eq(reported.output, formatted("%s]\n", kind), "the page of %s reports: %s",
                         kind, reported.output);
    }
}

Test(findings, each_fix_leaves_a_clean_program) {
    char *rest = kinds();
    size_t count = 0;
    for (const char *kind = NULL; (kind = strtok_r(rest, "\n", &rest));) {
        const char *program = fixed_program(kind);
        if (!is_drawn(count++, 3))
            continue;
        Outcome fixed = make("run FILE=%s", program);
        EXPECT_STATUS(fixed, 0);
        EXPECT_SILENT_ON(fixed, "warning");
    }
}
