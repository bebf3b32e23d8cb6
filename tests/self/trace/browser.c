#include "browser.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static FILE *commands, *answers;
static pid_t browser;
static const char *session;

static const char *text_at(const json_t *object, const char *outer, const char *inner) {
    const char *text = json_string_value(json_object_get(json_object_get(object, outer), inner));
    return text ? text : "";
}

static json_t *next_message(void) {
    static char *line;
    static size_t capacity;
    cr_assert(getdelim(&line, &capacity, '\0', answers) > 0, "the browser has ended");
    json_t *message = json_loads(line, 0, NULL);
    cr_assert(!strstr(line, "\"exceptionDetails\":") && !json_object_get(message, "error"), "%s",
              line);
    const char *address = text_at(json_object_get(message, "params"), "request", "url");
    cr_expect(!*address || strstr(address, "/trace.html"), "the page asks for %s", address);
    return message;
}

static json_t *call(const char *method, json_t *parameters) {
    json_dumpf(json_pack("{s:i, s:s, s:o*, s:s*}", "id", 1, "method", method, "params", parameters,
                         "sessionId", session),
               commands, 0);
    fputc('\0', commands);
    fflush(commands);
    json_t *message = next_message();
    while (!json_object_get(message, "id"))
        message = next_message();
    return message;
}

/* It ends when its pipe does, and must do so before its profile is removed. */
static void stop_browser(void) {
    fclose(commands);
    waitpid(browser, NULL, 0);
}

void start_browser(void) {
    require_program("chromium");
    int to[2], from[2];
    cr_assert(pipe2(to, O_CLOEXEC) == 0 && pipe2(from, O_CLOEXEC) == 0);
    char *profile = formatted("--user-data-dir=%s/profile", scratch());
    browser = fork();
    if (browser == 0) {
        enum { COMMANDS = 3, ANSWERS = 4 };
        int answering = fcntl(from[1], F_DUPFD_CLOEXEC, ANSWERS + 1);
        dup2(fcntl(to[0], F_DUPFD_CLOEXEC, ANSWERS + 1), COMMANDS);
        dup2(answering, ANSWERS);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execlp("chromium", "chromium", "--headless", "--no-sandbox", "--disable-gpu",
               "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
               "--remote-debugging-pipe", profile, "about:blank", NULL);
        _exit(EXIT_FAILURE);
    }
    close(to[0]);
    close(from[1]);
    commands = fdopen(to[1], "w");
    answers = fdopen(from[0], "r");
    atexit(stop_browser);
    json_t *tab = call("Target.createTarget", json_pack("{s:s}", "url", "about:blank"));
    json_t *which =
        json_pack("{s:s, s:b}", "targetId", text_at(tab, "result", "targetId"), "flatten", true);
    session = text_at(call("Target.attachToTarget", which), "result", "sessionId");
    call("Runtime.enable", NULL);
    call("Network.enable", NULL);
    resize_window(1366, 768);
}

void resize_window(int width, int height) {
    call("Emulation.setDeviceMetricsOverride",
         json_pack("{s:i, s:i, s:i, s:b}", "width", width, "height", height, "deviceScaleFactor", 1,
                   "mobile", false));
    in_page("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
}

char *in_page(const char *expression) {
    json_t *answer = call("Runtime.evaluate",
                          json_pack("{s:s, s:b}", "expression",
                                    formatted("Promise.resolve(%s).then(String)", expression),
                                    "awaitPromise", true));
    return formatted("%s", text_at(json_object_get(answer, "result"), "result", "value"));
}

void open_page(const char *path) {
    call("Page.navigate", json_pack("{s:s}", "url", formatted("file://%s", path)));
    in_page("document.readyState === 'complete' || new Promise((done) => (window.onload = done))");
}

Outcome text_of(const char *selector) {
    return (Outcome){0, in_page(formatted("[...document.querySelectorAll('%s')].map((node) => "
                                          "node.innerText ?? node.textContent).join(' ')",
                                          selector))};
}

void press(const char *keys) {
    static const struct {
        const char *name;
        int code;
    } KEYS[] = {{"Tab", 9},        {"Enter", 13},      {"Escape", 27},
                {"ArrowLeft", 37}, {"ArrowRight", 39}, {"ArrowDown", 40}};
    for (char *rest = formatted("%s", keys), *key = NULL; (key = strsep(&rest, " "));) {
        size_t i = 0;
        while (strcmp(KEYS[i].name, key) != 0)
            cr_assert_lt(++i, sizeof KEYS / sizeof *KEYS, "there is no key %s", key);
        for (int is_up = 0; is_up <= 1; is_up++)
            call("Input.dispatchKeyEvent",
                 json_pack("{s:s, s:s, s:i, s:s}", "type", is_up ? "keyUp" : "keyDown", "key", key,
                           "windowsVirtualKeyCode", KEYS[i].code, "text",
                           strcmp(key, "Enter") ? "" : "\r"));
    }
}

void click(const char *selector, const char *text) {
    char *middle = in_page(formatted(
        "((node) => { node.scrollIntoView({block: 'center'}); const box = "
        "node.getBoundingClientRect(); "
        "return `${box.x + box.width / 2} ${box.y + box.height / 2}`; })"
        "([...document.querySelectorAll('%s')].find((node) => node.textContent.includes('%s')))",
        selector, text));
    double x = strtod(middle, &middle), y = strtod(middle, NULL);
    for (int is_up = 0; is_up <= 1; is_up++)
        call("Input.dispatchMouseEvent", json_pack("{s:s, s:f, s:f, s:s, s:i}", "type",
                                                   is_up ? "mouseReleased" : "mousePressed", "x", x,
                                                   "y", y, "button", "left", "clickCount", 1));
}
