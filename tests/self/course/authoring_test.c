/* What leaves the instructor's workbook, and what is added to it. */
#include "classes.h"

#include <archive.h>
#include <archive_entry.h>
#include <jansson.h>

TestSuite(authoring, .timeout = 900);

/* Not the release's own check: here one line is enough, the longest that a solution adds. */
static void expect_no_solution_in(const char *folder) {
    Outcome found = in_scratch(
        "cat \"$TOP\"/labs/*/*.* \"$TOP\"/common/*.h >given; "
        "for file in \"$TOP\"/solutions/*/*.c*; do "
        "  sed 's/^ *//' \"$file\" | awk '{ print length, $0 }' | sort -rn | cut -d ' ' -f 2- | "
        "  while IFS= read -r line; do grep -qF -e \"$line\" given || { printf '%%s\\n' \"$line\"; "
        "break; }; done; "
        "done >telltale; test $(wc -l <telltale) -ge 12; grep -rnFf telltale %1$s || :; "
        "find %1$s -name solutions -o -name needs-solutions -o -name '*.patch*'",
        folder);
    cr_expect_str_empty(found.output, "%s gives away:\n%s", folder, found.output);
}

/* With no site: the suite `handouts` proves that it holds no solution. */
Test(authoring, a_release_of_every_lab_holds_no_solution_and_no_hidden_case) {
    copy_workbook("*");
    in_workbook("echo 'mkdir -p \"$1\"/handouts/html \"$1\"/handouts/right-runs' "
                ">handouts/site/build.sh; cp solutions/lab02*/*.cu labs/lab02*/; "
                "cp solutions/lab02*/tiled.cu labs/lab02-matmul/mine.cu; "
                "mkdir -p tests/" LAB01 "/hidden; echo 'Test(solve, unseen_77)' "
                ">tests/" LAB01 "/hidden/solve.c; echo 'excused all unseen_77' >course.txt; "
                "make release TO=../release WORKFLOW=github");
    expect_no_solution_in("release");
    in_scratch("! grep -r unseen_77 release; "
               "grep -q 'run: make check BACKEND' release/.github/workflows/grade.yml; "
               "grep -q '  .github/workflows/grade.yml' release/.release");
    EXPECT_SAYS(in_workbook("! make release TO=../release"), "is not empty");
    EXPECT_SAYS(in_workbook("! make release TO=../other WORKFLOW=yes"), "must be github");
}

/* Only the lab's own page runs its examples. */
Test(authoring, a_release_works_alone) {
    copy_workbook(LAB01);
    in_workbook("sed -i 's/^```sh output.*/```sh/' handouts/*.md handouts/findings/*.md "
                "handouts/guide/*.md handouts/topics/*.md; "
                "echo 'question 2 5' >>labs/" LAB01
                "/tasks.txt; cp \"$SOLVED/potri.c\" handouts/examples/notes.txt");
    EXPECT_SAYS(in_workbook("! make release TO=../release"),
                "potri.c would be given away by: handouts/examples/notes.txt");
    in_workbook("test -z \"$(find .. -maxdepth 1 -name 'release*')\"; "
                "rm handouts/examples/notes.txt; make release TO=../release; "
                "test ! -e ../release/.github");
    expect_no_solution_in("release");
    in_scratch("grep -rq 'The arithmetic is a dozen flops' release/handouts/html; "
               "if grep -r 'would force a wait' release; then false; fi");
    EXPECT_SAYS(in_scratch("cat release/handouts/html/" LAB01 ".html"), "right: rounding explains");

    in_scratch("mv workbook instructor; cp -a release workbook; "
               "mv instructor/build instructor/.deps workbook; rm -r instructor; "
               "cp \"$TOP/common/setup/ensure.sh\" workbook/common/setup");
    EXPECT_SAYS(in_workbook("cp \"$SOLVED/solve.c\" labs/" LAB01 "; make lab01"),
                "Next task: labs/" LAB01 "/potri.c");
    EXPECT_SAYS(in_workbook("make test ONLY='common/random/*'"), " 0 failed");
    EXPECT_SAYS(in_workbook("make update FROM=../release; "
                            "cmp \"$SOLVED/solve.c\" labs/" LAB01 "/solve.c"),
                "Files updated: 0.");
}

/* A release of a few small files, in the folder `name`; `files` makes them. */
static void small_release(const char *name, const char *date, const char *files) {
    in_scratch("mkdir %1$s; cd %1$s; mkdir -p labs/lab01-a tests/lab01-a; "
               "(cd \"$TOP\"; cp --parents Makefile common/make/* common/*/command.mk "
               "common/course/update.sh %2$s/%1$s); "
               "echo 'given a.h' >labs/lab01-a/tasks.txt; %3$s; "
               "{ echo released %4$s; find * -type f | xargs sha1sum; } >.release",
               name, scratch(), files, date);
}

Test(authoring, an_update_leaves_the_students_work) {
    small_release("first", "2030-01-01",
                  "for file in labs/lab01-a/started.cu labs/lab01-a/untouched.cu labs/lab01-a/a.h "
                  "tests/lab01-a/grader.c "
                  "tests/lab01-a/dropped.c; do echo 1 >$file; done; mkdir labs/lab02-b; touch "
                  "labs/lab02-b/tasks.txt");
    small_release("second", "2030-02-01",
                  "for file in labs/lab01-a/started.cu labs/lab01-a/untouched.cu labs/lab01-a/a.h "
                  "tests/lab01-a/grader.c; "
                  "do echo 2 >$file; done; mkdir labs/lab03-c; touch labs/lab03-c/tasks.txt");
    in_scratch(
        "cp -r first student; cd student/labs/lab01-a; echo mine | tee started.cu a.h own.h; "
        "cd ../../..; tar -czf second.tgz second; cp -r second damaged; echo 3 "
        ">damaged/tests/lab01-a/grader.c");
    EXPECT_SAYS(shell("make -C %s/student update FROM=../damaged", scratch()), "nothing was taken");
    Outcome updated = in_scratch("make -C student update FROM=../second.tgz");
    EXPECT_SAYS(updated, "started.cu is your work, and stays");
    EXPECT_SAYS(updated, "New: labs/lab03-c");
    const char *list = "cd student; export LC_ALL=C; grep '' labs/lab01-a/*.[ch]* tests/lab*/* | "
                       "sed 's|.*/||' | sort; ls labs";
    const char *expected =
        "a.h.mine:mine\na.h:2\ngrader.c:2\nown.h:mine\nstarted.cu.new:2\nstarted.cu:mine\n"
        "untouched.cu:2\nlab01-a\nlab02-b\nlab03-c\n";
    cr_expect_str_eq(in_scratch("%s", list).output, expected, "%s", in_scratch("%s", list).output);
    EXPECT_SAYS(in_scratch("make -C student update FROM=../second"), "Files updated: 0.");
    EXPECT_SAYS(shell("make -C %s/student update FROM=../first", scratch()),
                "is older than this copy");
    cr_expect_str_eq(in_scratch("%s", list).output, expected);
}

Test(authoring, a_new_lab_works_as_generated) {
    copy_workbook(LAB01);
    EXPECT_SAYS(shell("make -C %s/workbook new-lab NAME='A b'", scratch()),
                "NAME takes small letters");
    Outcome made = in_scratch("cd workbook; make new-lab NAME=trial-run");
    char *lab = formatted("%.5s", strstr(made.output, "labs/") + strlen("labs/"));
    EXPECT_SAYS(shell("make -C %s/workbook new-lab NAME=trial-run", scratch()), "is there already");
    EXPECT_SAYS(in_scratch("cd workbook; make"), "Trial run");
    EXPECT_SAYS(in_workbook(formatted("make %s", lab)), "square.cu:8: TODO 1");
    Outcome solved = in_workbook(formatted("make %s SRC=solutions", lab));
    EXPECT_SAYS(solved, "Score: 100 / 100");
    EXPECT_SAYS(solved, "agree with the reference");
    EXPECT_SAYS(in_scratch("cd workbook; make hint LAB=%s TASK=square LEVEL=3", lab), "Hint 3");
}

static void unpack_zip(const char *name, const char *folder) {
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    cr_assert_eq(archive_read_open_filename(zip, formatted("%s/%s", scratch(), name), 4096),
                 ARCHIVE_OK);
    for (struct archive_entry *entry = NULL; archive_read_next_header(zip, &entry) == ARCHIVE_OK;) {
        archive_entry_set_pathname(
            entry, formatted("%s/%s/%s", scratch(), folder, archive_entry_pathname(entry)));
        cr_assert_eq(archive_read_extract(zip, entry, ARCHIVE_EXTRACT_PERM), ARCHIVE_OK);
    }
    archive_read_free(zip);
}

/* The handed-in solve.c is wrong at one size, which only the hidden case has. */
Test(authoring, the_gradescope_zip_holds_its_scripts_its_hidden_cases_and_no_solution) {
    copy_workbook(LAB01);
    scratch_file("workbook/tests/" LAB01 "/hidden/solve.c",
                 "Test(solve, hidden_size) {\n    TRY(spd_inverse_solve, {.n = 19});\n}\n");
    in_workbook("make gradescope LAB=01 TO=../upload.zip SEED=76543210");
    EXPECT_SAYS(in_workbook("! make gradescope LAB=01 TO=../folder"), "ends in .zip");
    unpack_zip("upload.zip", "source");
    in_scratch(
        "test -x source/run_autograder; test -x source/setup.sh; grep -q 76543210 source/settings");
    expect_no_solution_in("source");

    /* Its sources must be enough for the kit, and its command must write the results. */
    hand_in("Solve (1).c", wrong_at_size(19));
    hand_in("essay.pdf", "");
    in_scratch("cp \"$SOLVED/potri.c\" in; mv workbook instructor; mv source/workbook .; "
               "(cd workbook; find . -type f -exec touch -r ../instructor/{} {} ';'); "
               "mv instructor/build instructor/.deps workbook");
    in_workbook("make kit LAB=01; echo SEED=76543210 | build/objects/course gradescope "
                "../results.json KIT=build/kits/" LAB01 " LAB=" LAB01 " 'TASKS=solve.c potri.c' "
                "FROM=../in TO=../out SANDBOX=off TASK_SECONDS=250 TASK_MEMORY_MB=600");
    json_t *results = json_load_file(formatted("%s/results.json", scratch()), 0, NULL);
    double score = 0;
    const char *summary = NULL, *first = NULL, *second = NULL;
    cr_assert_eq(json_unpack(results, "{s:F, s:s, s:[{s:s}, {s:s}!]}", "score", &score, "output",
                             &summary, "tests", "status", &first, "status", &second),
                 0);
    cr_expect(score > 50 && score < 100, "%g", score);
    cr_expect_str_eq(first, "failed");
    cr_expect_str_eq(second, "passed");
    cr_expect(strstr(summary, "essay.pdf: not used"), "%s", summary);
}
