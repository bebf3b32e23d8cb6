/* What leaves the instructor's workbook, and what is added to it. */
#include "classes.h"

#include <archive.h>
#include <archive_entry.h>
#include <jansson.h>

#define MAKE "make --no-print-directory BACKEND=sim WERROR=\"$TEST_WERROR\" "

TestSuite(authoring, .timeout = 900);

/* Not the release's own check: here one line is enough, the longest that a solution adds. */
static void expect_no_solution_in(const char *folder) {
    Outcome found = in_scratch(
        "cat \"$TOP\"/labs/*/*.* \"$TOP\"/common/*.h >given; "
        "for file in \"$TOP\"/solutions/*/*.c* \"$TOP\"/solutions/*/answers.md; do "
        "  sed 's/^ *//' \"$file\" | awk '{ print length, $0 }' | sort -rn | cut -d ' ' -f 2- | "
        "  while IFS= read -r line; do grep -qF -e \"$line\" given || { printf '%%s\\n' \"$line\"; "
        "break; }; done; "
        "done >telltale; test $(wc -l <telltale) -ge 12; grep -rnFf telltale %1$s || :; "
        "find %1$s -name solutions -o -name needs-solutions -o -name '*.patch*' -o -name "
        "'answers*'",
        folder);
    cr_expect_str_empty(found.output, "%s gives away:\n%s", folder, found.output);
}

Test(authoring, a_release_works_alone_and_holds_no_solution) {
    EXPECT_STATUS(make("handouts"), 0); /* so that the examples run once for all suites */
    copy_workbook();
    in_scratch("cd workbook; cp solutions/lab02*/tiled.cu handouts/examples/lab02/notes.txt");
    Outcome refused = shell("cd %s/workbook && " MAKE "release TO=../release", scratch());
    EXPECT_FAILURE(refused);
    EXPECT_SAYS(refused, "tiled.cu would be given away by: handouts/examples/lab02/notes.txt");

    in_scratch("test -z \"$(find . -maxdepth 1 -name 'release*')\"; cd workbook; rm "
               "handouts/examples/lab02/notes.txt; "
               "cp solutions/lab02*/*.cu labs/lab02*/; cp solutions/lab02*/tiled.cu "
               "labs/lab02-matmul/mine.cu; " MAKE "release TO=../release");
    expect_no_solution_in("release");
    EXPECT_SAYS(in_scratch("cat release/handouts/html/lab02-matmul.html"),
                "agree with the reference");
    EXPECT_SAYS(shell("cd %s/workbook && " MAKE "release TO=../release", scratch()),
                "is not empty");

    in_scratch("cp -a release student; mv workbook/build workbook/.deps student; rm -r workbook");
    EXPECT_SAYS(in_scratch("cd student; " MAKE "lab02"), "Next task: labs/lab02-matmul/naive.cu");
    EXPECT_SAYS(in_scratch("cd student; cp \"$SOLVED/solve.c\" labs/" LAB01 "; " MAKE
                           "check LAB=01 TASK=solve"),
                "Score: 50 / 50");
    EXPECT_SAYS(in_scratch("cd student; " MAKE "test ONLY='common/random/*'"), " 0 failed");
    EXPECT_SAYS(in_scratch("cd student; " MAKE
                           "update FROM=../release; cmp \"$SOLVED/solve.c\" labs/" LAB01
                           "/solve.c"),
                "Files updated: 0.");
}

/* A release of a few small files, in the folder `name`; `files` makes them. */
static void small_release(const char *name, const char *date, const char *files) {
    in_scratch(
        "mkdir %1$s; cd %1$s; mkdir -p labs/lab01-a tests/lab01-a; "
        "(cd \"$TOP\"; cp --parents Makefile common/make/* common/course/update.sh %2$s/%1$s); "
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
    copy_workbook();
    EXPECT_SAYS(shell("make -C %s/workbook new-lab NAME='A b'", scratch()),
                "NAME takes small letters");
    Outcome made = in_scratch("cd workbook; make new-lab NAME=trial-run");
    char *lab = formatted("%.5s", strstr(made.output, "labs/") + strlen("labs/"));
    EXPECT_SAYS(shell("make -C %s/workbook new-lab NAME=trial-run", scratch()), "is there already");
    EXPECT_SAYS(in_scratch("cd workbook; make"), "Trial run");
    EXPECT_SAYS(in_scratch("cd workbook; " MAKE "%s", lab), "square.cu:8: TODO 1");
    Outcome solved = in_scratch("cd workbook; " MAKE "%s SRC=solutions", lab);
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

Test(authoring, the_gradescope_zip_holds_its_scripts_and_no_solution) {
    EXPECT_STATUS(make("gradescope LAB=01 TO=%s/upload.zip SEED=76543210", scratch()), 0);
    EXPECT_SAYS(make("gradescope LAB=01 TO=%s/folder", scratch()), "ends in .zip");
    unpack_zip("upload.zip", "source");
    in_scratch(
        "test -x source/run_autograder; test -x source/setup.sh; grep -q 76543210 source/settings");
    expect_no_solution_in("source");

    /* Its sources must be enough for the kit, and its command must write the results. */
    hand_in("Solve (1).c", right_answer());
    hand_in("essay.pdf", "");
    in_scratch(
        "cd source/workbook; find . -type f -exec touch -r \"$TOP/{}\" {} ';'; mkdir build; "
        "ln -s \"$(realpath -m \"$TOP/.deps\")\" .deps; cp -RpH \"$BUILD/objects\" build; " MAKE
        "kit LAB=01; "
        "echo SEED=76543210 | build/objects/course gradescope ../../results.json "
        "KIT=build/kits/" LAB01 " LAB=" LAB01
        " 'TASKS=solve.c potri.c' FROM=../../in TO=../../out SANDBOX=off "
        "TASK_SECONDS=250 TASK_MEMORY_MB=600");
    json_t *results = json_load_file(formatted("%s/results.json", scratch()), 0, NULL);
    int score = 0;
    const char *summary = NULL, *first = NULL, *second = NULL;
    cr_assert_eq(json_unpack(results, "{s:i, s:s, s:[{s:s}, {s:s}!]}", "score", &score, "output",
                             &summary, "tests", "status", &first, "status", &second),
                 0);
    cr_expect_eq(score, 50);
    cr_expect_str_eq(first, "passed");
    cr_expect_str_eq(second, "failed");
    cr_expect(strstr(summary, "essay.pdf: not used"), "%s", summary);
}
