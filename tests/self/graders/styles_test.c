/* Right answers that look nothing like the solutions. */
#include "catalogue.h"

ParameterizedTestParameters(styles, earn_full_marks) {
    return sample_of(STYLES);
}

ParameterizedTest(const Entry *entry, styles, earn_full_marks) {
    shell("cp %s %s/%s%s", entry->path, solved_lab(entry), entry->task, strrchr(entry->path, '.'));
    cr_assert_neq(shell("diff -q %s/work/%s/%s.c* solutions/%s", scratch(), entry->lab, entry->task,
                        entry->lab)
                      .status,
                  0);
    Outcome graded = grade_entry(entry);
    cr_expect_eq(graded.status, 0, "%s:\n%s", entry->path, graded.output);
}
