#include "site.h"

static void expect_no_secret(const char *site) {
    const char *text = site_text(site);
    glob_t secrets = paths_matching(SECRETS);
    for (size_t i = 0; i < secrets.gl_pathc; i++) {
        const char *line = leaked_line(text, secrets.gl_pathv[i]);
        cr_expect_null(line, "the site shows a line of %s: %s", secrets.gl_pathv[i], line);
    }
}

static Outcome page(const char *site, const char *name) {
    return (Outcome){0, file_text(formatted("%s/%s.html", site, name))};
}

Test(site, every_link_resolves_offline) {
    const char *faults = broken_links(built_site());
    cr_expect_str_empty(faults, "these lead nowhere:\n%s", faults);
}

Test(site, the_link_check_notices_each_kind_of_fault) {
    scratch_file("b.html", "<h1 id=\"here\">");
    const char *path = scratch_file(
        "a.html", "<a href=\"b.html#here\"><a href=\"https://example.org\"><a href=\"b.html#gone\">"
                  "<img src=\"lost.svg\"><script src=\"https://example.org/x.js\">");
    cr_expect_str_eq(broken_links(scratch()),
                     formatted("%s: b.html#gone\n%s: lost.svg\n%s: https://example.org/x.js\n",
                               path, path, path));
}

Test(site, holds_no_solution) {
    expect_no_secret(built_site());
}

Test(site, the_secrecy_check_would_notice_any_one_file) {
    scratch_file("style.css", "\n");
    shell("for file in $(bash -c 'ls %s' 2>/dev/null); do "
          "sed 's/&/\\&amp;/g; s/</\\&lt;/g; s|[a-z]\\+ |<span>&</span>|' $file; done >%s/a.html",
          SECRETS, scratch());
    const char *text = site_text(scratch());
    glob_t secrets = paths_matching(SECRETS);
    for (size_t i = 0; i < secrets.gl_pathc; i++)
        cr_expect(leaked_line(text, secrets.gl_pathv[i]), "%s went unnoticed", secrets.gl_pathv[i]);
}

Test(site, has_every_page_of_the_guide_in_its_menu) {
    Outcome contents = page(built_site(), "pages");
    glob_t pages = paths_matching("handouts/guide/[a-z]*.md");
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        const char *name = basename(pages.gl_pathv[i]);
        EXPECT_SAYS(contents, formatted("guide-%.*s.html", (int)strcspn(name, "."), name));
    }
}

Test(site, a_handout_has_its_contract_points_formulas_and_a_right_run) {
    Outcome handout = page(built_site(), "lab02-matmul");
    EXPECT_SAYS(handout, "row-major float arrays");
    EXPECT_SAYS(handout, "the block's height");
    Outcome points = shell(". common/make/files.sh && listed lab02-matmul task | "
                           "awk '$1 == \"tiled.cu\" { printf $2 }'");
    EXPECT_SAYS(handout, formatted("<b>%s points.</b>", points.output));
    EXPECT_SAYS(handout, "\\frac{nmp}{\\mathrm{BN}}");
    EXPECT_SAYS(handout, "values agree with the reference");
    EXPECT_SAYS(handout, "Float addition is not associative");
    EXPECT_SILENT_ON(handout, "solutions/");
}

Test(site, the_reference_has_kernels_and_common) {
    EXPECT_SAYS(page(built_site(), "lab02-matmul_2tiled_8cu"), "tiled_kernel");
    EXPECT_SAYS(page(built_site(), "timer_8h"), "timer_median_ms");
}

Test(site, the_search_knows_the_text_but_no_hint) {
    const char *sections = file_text(formatted("%s/sections.js", built_site()));
    cr_expect(strstr(sections, "[\"lab02-matmul.html#lab02-matmul-tiles\", "
                               "\"Lab 02: Matrix multiplication\", \"Tiles\", \"Give each"));
    cr_expect(strstr(sections, "timer_median_ms"));
    cr_expect(!strstr(sections, "Hint 1"));
}

/* One lab is left out, and the others are solved. What has been run once is not run again. */
static const char *students_copy(void) {
    const char *copy = formatted("%s/copy", scratch());
    built_site();
    Outcome made = shell("mkdir -p %1$s/build/objects .deps && ln -s \"$PWD/.deps\" %1$s && "
                         "cp -R Makefile common handouts labs tests %1$s && "
                         "cp -R %2$s/objects/samples %1$s/build/objects && "
                         "cp -R solutions/. %1$s/labs && cd %1$s && rm -r labs/lab03* tests/lab03*",
                         copy, build_dir());
    cr_assert_eq(made.status, 0, "%s", made.output);
    return copy;
}

Test(site, builds_in_a_students_copy_and_survives_a_warning) {
    const char *copy = students_copy();
    const char *site = formatted("%s/build/handouts/html", copy);
    shell("mkdir %1$s/handouts/right-runs && "
          "cp %2$s/handouts/right-runs/*[Bb]*02* %1$s/handouts/right-runs",
          copy, build_dir());
    scratch_file("copy/handouts/guide/new.md", "# A new page\n");
    Outcome built = shell("make -C %s handouts", copy);
    cr_assert_eq(built.status, 0, "%s", built.output);
    cr_expect_str_empty(broken_links(site));
    expect_no_secret(site);
    EXPECT_SAYS(page(site, "guide"), "guide-new.html");
    EXPECT_SAYS(page(site, "lab02-matmul"), "<summary>Answer 5</summary>");
    EXPECT_SAYS(page(site, "lab02-matmul"), "values agree with the reference");
    EXPECT_SILENT_ON(page(site, "lab04-vector-calculator"), "values agree with the reference");
    EXPECT_SILENT_ON(page(site, "index"), "lab03");

    shell("echo '/** @param absent x */ void f(int x);' >>%s/labs/lab02-matmul/matmul.h", copy);
    Outcome warned = shell("make -C %s handouts", copy);
    EXPECT_FAILURE(warned);
    EXPECT_SAYS(warned, "'absent'");
    EXPECT_SAYS(page(site, "index"), "Start here");
}
