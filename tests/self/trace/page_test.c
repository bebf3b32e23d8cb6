/* `make trace`, and its page in a real browser. Both are slow to start, so the scenes share a test.
 */
#include "browser.h"
#include "workbook.h"

#include <stdlib.h>
#include <sys/stat.h>

#define SCENES "FILE=tests/self/trace/scenes.cu"

TestSuite(trace, .timeout = 600);

static void expect_text(const char *selector, const char *text) {
    Outcome seen = text_of(selector);
    EXPECT_SAYS(seen, text);
}

static void expect_value(const char *expression, const char *expected) {
    const char *value = in_page(expression);
    cr_expect_str_eq(value, expected, "%s is %s, not %s", expression, value, expected);
}

/* How a picture describes itself to a screen reader. */
static void expect_array(const char *description) {
    Outcome all = {0,
                   in_page("[...document.querySelectorAll('.picture')].map((p) => p.ariaLabel)")};
    EXPECT_SAYS(all, description);
}

static void go_to(const char *address) {
    in_page(formatted("new Promise((done) => { addEventListener('hashchange', () => "
                      "setTimeout(done)); location.hash = '%s'; })",
                      address));
}

static void tab_to(const char *id) {
    for (int tabs = 0; strcmp(in_page("document.activeElement.id"), id) != 0; tabs++) {
        cr_assert_lt(tabs, 80, "Tab does not reach %s", id);
        press("Tab");
    }
}

static void open_trace(const char *arguments) {
    static int count;
    const char *report = formatted("%s/report%d", scratch(), ++count);
    Outcome traced = make("trace %s REPORT=%s", arguments, report);
    cr_assert_eq(traced.status, 0, "%s", traced.output);
    struct stat page;
    cr_assert_eq(stat(formatted("%s/trace.html", report), &page), 0);
    cr_expect_lt(page.st_size, 2000000);
    open_page(formatted("%s/trace.html", report));
}

static void opens_at_the_race(void) {
    expect_text("#title", "race<<<1, 64>>>");
    expect_text("#caption", "step 2 of 2");
    expect_text("#element", "seats[3] = 7");
    expect_text("#element", "thread 40 writes it on line 48, and thread 3 reads it on line 49");
    expect_text(".faulty", "races with line 49");
    expect_array("seats: 64 read, 1 written, 1 at fault");
    expect_value("document.querySelectorAll('#arrays .cross').length", "1");
}

static void marks_a_stray_in_a_block_that_was_not_recorded(void) {
    click("#finding-1", "Show");
    expect_text("#element", "many[65536] (element 65536, outside the array)");
    expect_text("#element", "thread 0 of block 625 writes it on line 54");
    expect_text("#element", "thread 63 of block 1023 writes it");
    expect_text("#partial", "of this launch's 1,024 blocks");
    expect_text("#partial", "BLOCK=625 records it");
}

static void follows_a_block_a_warp_and_a_thread_by_keyboard(void) {
    go_to("launch=0&block=0&step=0");
    expect_text("figcaption", "matrix 12 × 20");
    expect_array("matrix: 0 read, 64 written");
    tab_to("next-block");
    press("Enter Enter");
    expect_text("#caption", "What block (2,0) does");
    expect_array("matrix: 0 read, 32 written");
    tab_to("warp");
    press("ArrowDown ArrowDown");
    expect_text("#caption", "warp 1 of block (2,0)");
    expect_array("matrix: 0 read, 16 written");
    tab_to("thread-grid");
    press("Enter ArrowRight ArrowDown");
    expect_text("#caption", "thread (1,5) of block (2,0)");
    expect_array("matrix: 0 read, 1 written");
    tab_to("array-0");
    press("Enter");
    expect_text("#element", "matrix[5][17] = 517");
    press("ArrowDown ArrowDown ArrowDown");
    expect_text("#element", "written by thread (1,0) of block (2,1) on line 21");
    press("Escape");
    expect_text("#element", "Choose an element");
}

static void steps_through_sectors_and_bank_conflicts(void) {
    go_to("launch=1");
    click("#title", "transpose");
    expect_text("#source", "reads square: 32 sectors a request");
    expect_text("#costs", "Of these 1024 bytes, the warp uses 128.");
    expect_array("tile: 0 read, 1024 written");
    press("ArrowRight");
    expect_text("#caption", "step 2 of 2");
    expect_text(".edge", "__syncthreads();\n▼ the step starts");
    expect_array("tile: 1024 read, 0 written");
    click("#costliest", "reads tile");
    expect_text("#costs h2", "31 bank conflicts");
    expect_array("tile: 32 read");
}

static void knows_types_and_shapes(void) {
    go_to("launch=2&step=-1");
    expect_text("figcaption", "z 3 elements, each {.re .im}");
    expect_text("figcaption", "weights 2 × 3");
    expect_text("figcaption", "stage 3 × 7");
    expect_text("figcaption", "v.data 3 elements");
    click("#arrays .value", "0.5");
    expect_text("#element", "z[1].im = 0.5");
    click("#arrays .value", "-4");
    expect_text("#element", "= -4");
    go_to("launch=5");
    expect_text("figcaption", "matrix 12 × 20");
    expect_text("figcaption", "raw 12 elements");
}

static void keeps_source_as_text_and_fits_a_phone(void) {
    go_to("launch=0&step=99&thread=-7&array=99&request=5000");
    expect_text("#source", "</script><b id=\"markup\">");
    expect_value("document.querySelectorAll('#markup, img').length", "0");
    resize_window(390, 800);
    for (int launch = 1; launch <= 6; launch++) {
        go_to(formatted("launch=%d", launch));
        expect_value("document.documentElement.scrollWidth <= innerWidth", "true");
    }
    expect_text("#partial", "This block's record stops in step");
}

Test(trace, shows_each_scene_of_a_program) {
    start_browser();
    open_trace(SCENES);
    opens_at_the_race();
    marks_a_stray_in_a_block_that_was_not_recorded();
    follows_a_block_a_warp_and_a_thread_by_keyboard();
    steps_through_sectors_and_bank_conflicts();
    knows_types_and_shapes();
    keeps_source_as_text_and_fits_a_phone();

    open_trace(SCENES " LAUNCH=5 BLOCK=625");
    click("#finding-1", "Show");
    expect_array("many: 0 read, 63 written, 1 at fault");
    Outcome empty = make("trace " SCENES " ARGS=none");
    EXPECT_FAILURE(empty);
    EXPECT_SAYS(empty, "no kernel was launched");
    EXPECT_SAYS(make("trace " SCENES " BLOCK=1,2"), "BLOCK and LAUNCH are whole numbers");
}

Test(trace, is_offered_by_a_failed_task_and_shows_its_case) {
    start_browser();
    const char *work = edited_solution("lab04-vector-calculator/scale.cu", "s/i < n;/i <= n;/");
    Outcome graded = make("lab04 TASK=scale SRC=%s", work);
    const char *offer = strstr(graded.output, "make trace "),
               *call = strstr(graded.output, "seen in ");
    cr_assert(offer && call, "%s", graded.output);
    offer += strlen("make trace ");
    call += strlen("seen in ");
    open_trace(formatted("%.*s", (int)strcspn(offer, "\n"), offer));
    expect_text("#subtitle", formatted("%.*s", (int)strcspn(call, "\n"), call));
    expect_text("#element", "a[64] (element 64, outside the array)");
    expect_text(".faulty", "out[i] = factor * a[i];");
}
