/* The pages' sources, and what the weaver makes of them. */
#include "site.h"

/* Weaves a page in a workbook that has little else. */
static Outcome weave_file(const char *arguments) {
    built_site();
    scratch_file("solutions/a.cu", "int answer;\n");
    scratch_file("handouts/site/sample.sh",
                 "[ $3 = good ] && echo succeeded || echo failed; echo ran $3\n");
    return shell(
        "weave=$(realpath %1$s/objects/weave) && cp --parents common/make/tasks.awk %2$s && "
        "cd %2$s && \"$weave\" stage %3$s",
        build_dir(), scratch(), arguments);
}

static Outcome weave(const char *text) {
    scratch_file("handouts/page.md", text);
    return weave_file("handouts/page.md");
}

Test(pages, a_faulty_page_is_refused_with_its_line) {
    static const char *const REFUSALS[][2] = {
        {"No title\n", "page.md:1: error: a page starts with its title"},
        {"# T\n\nSee [this](gone.md).\n", "page.md:3: error: a link leads to handouts/gone.md"},
        {"# T\n![x](gone.svg)\n", "no picture handouts/gone.svg"},
        {"# T\n[a](../solutions/a.cu \"listing\")\n", "may hold a solution"},
        {"# T\n[a](page.md \"listing absent\")\n", "has no function absent"},
        {"# T\n[a](page.md \"lasting\")\n", "cannot insert 'lasting'"},
        {"# T\n```sh\nmake\n", "page.md:2: error: this code block has no end"},
        {"# T\n```sh output\nbad\n```\n", "'bad' should succeed, but printed:\nran bad"},
        {"# T\n```sh output fails\ngood\n```\n", "'good' should fail"},
    };
    for (size_t i = 0; i < sizeof REFUSALS / sizeof *REFUSALS; i++) {
        Outcome refused = weave(REFUSALS[i][0]);
        EXPECT_FAILURE(refused);
        EXPECT_SAYS(refused, REFUSALS[i][1]);
    }
}

Test(pages, text_stays_text) {
    Outcome woven = weave("# T\n`a<b> @c ARGS='x'` costs $5 or $6, 7% & #8; $n^2$\n"
                          "```\n<script>\n```\n");
    EXPECT_SAYS(woven, "<code>a\\<b\\> \\@c ARGS='x'</code> costs \\$5 or \\$6, 7\\% \\& \\#8; "
                       "\\f$n^2\\f$");
    EXPECT_SAYS(weave("# T\n**in `x`** too\n"), "<b>in <code>x</code></b> too");
    EXPECT_SAYS(shell("cat %s/stage/blocks/*", scratch()), "&#60;script&#62;");
}

Test(pages, a_task_list_is_read_as_the_grader_reads_it) {
    scratch_file("labs/lab07-a/a.h", "void one(void);\n");
    shell("cd %s/labs/lab07-a && touch a.cu b.cu c.cu", scratch());
    scratch_file("labs/lab07-a/tasks.txt", "given a.h\r\nchallenge c.cu 5 three\r\n"
                                           "  task\ta.cu 37.50 one # not_a_function\r\n"
                                           "task b.cu 62.5 two\r\n");
    scratch_file("handouts/labs/lab07-a.md", "# T\n[all](lab07-a.md \"points\")\n");
    Outcome woven = weave_file("handouts/labs/lab07-a.md lab07-a");
    EXPECT_STATUS(woven, 0);
    EXPECT_SAYS(woven, "<code>a.cu</code></a> | core | 37.5 |");
    EXPECT_SAYS(woven, "<code>c.cu</code></a> | ★ challenge | 5 |\n\n");
    EXPECT_SAYS(woven, "<b>62.5 points.</b>");
    EXPECT_SAYS(woven, "\\copydetails one");
    EXPECT_SILENT_ON(woven, "function");
}

static Outcome weave_answers(const char *request, const char *marked) {
    scratch_file("labs/lab07-a/a.h", "void one(void);\n");
    scratch_file("labs/lab07-a/a.cu", "\n");
    scratch_file("labs/lab07-a/tasks.txt", formatted("given a.h\ntask a.cu 100 one\n%s", marked));
    scratch_file("handouts/labs/lab07-a.md",
                 formatted("# T\n\n[a](../../solutions/lab07-a/answers.md \"%s\")\n", request));
    return weave_file("handouts/labs/lab07-a.md lab07-a");
}

Test(pages, answers_are_folded_unless_set_for_marks) {
    shell("mkdir -p %s/right-runs", scratch());
    scratch_file("solutions/lab07-a/answers.md", "## Experiment\n\nwhy\n\n## Questions\n\n"
                                                 "1. alpha\n2. beta\n   gamma\n3. delta\n");
    EXPECT_SAYS(weave_answers("answers Questions", ""), "gamma");
    EXPECT_SAYS(weave_answers("answers Experiment", ""), "why");
    EXPECT_SAYS(weave_answers("answers Absent", ""), "nothing under '## Absent'");

    Outcome woven = weave_answers("answers Questions", "question 2 5\n");
    shell("cd %s && rm -r solutions/lab07-a && mv right-runs handouts", scratch());
    Outcome released = weave_answers("answers Questions", "question 2 5\n");
    cr_expect_str_eq(released.output, woven.output);
    EXPECT_SAYS(woven, "<summary>Answer 3</summary>");
    EXPECT_SAYS(woven, "alpha");
    EXPECT_SILENT_ON(woven, "beta");
    EXPECT_SILENT_ON(woven, "gamma");
    EXPECT_SILENT_ON(woven, "why");
}

static int questions_in(const char *path) {
    return (int)strlen(
        shell("sed -n '/^## Questions/,/^## /s/^[0-9]\\+\\. .*//p' %s", path).output);
}

Test(pages, each_lab_has_a_readme_and_an_answer_to_each_question) {
    glob_t labs = paths_matching("labs/lab*");
    for (size_t i = 0; i < labs.gl_pathc; i++) {
        const char *lab = basename(labs.gl_pathv[i]);
        const char *handout = formatted("handouts/labs/%s.md", lab);
        EXPECT_SAYS(shell("cat labs/%s/README.md", lab), handout);
        Outcome unresolved = shell("cd labs/%s && grep -o '](.[^)]*' README.md | cut -c 3- | "
                                   "xargs ls -d >/dev/null",
                                   lab);
        EXPECT_STATUS(unresolved, 0);
        if (strstr(file_text(handout), "## Questions"))
            cr_expect_eq(questions_in(formatted("solutions/%s/answers.md", lab)),
                         questions_in(handout), "%s", lab);
    }
}

/* The answers and the prose quote these. */
Test(pages, the_examples_show_what_the_handouts_say) {
    static const char *const LESSONS[] = {
        "0 1 4 9 16 25 36 49 64 81",
        "Stride 1, offset 1: sectors per request: 5.00",
        "Stride 8, offset 0: sectors per request: 32.00",
        "32768 to the device, 32768 back",
        "The conjugate of 1+2i is 1+2i",
        "AAAABBBBCCCC DDDDEEEEFFFF",
        "1 3 5 7 9 11 13",
        "16.50 in loads",
        "The last row's is 2.14748e+09",
        "The largest of 0 to 199 is 197",
        "dot_atomic: result 18009001,",
        "condition number 9.4",
        "Steps from 1 to 8: 0 1 7 2 5 8 16 3",
        "Runs of 16 threads: 17 of 32 lanes",
        "Runs of 32 threads: 32 of 32 lanes",
    };
    const char *text = site_text(built_site());
    for (size_t i = 0; i < sizeof LESSONS / sizeof *LESSONS; i++)
        cr_expect(shows(text, LESSONS[i]), "no example prints: %s", LESSONS[i]);
}
