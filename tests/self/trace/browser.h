/* Chromium, driven through its DevTools pipe, so that keys and clicks arrive as a person's do. An
 * error in the page's script fails the test, and so does a request for anything but the page. */
#ifndef BROWSER_H
#define BROWSER_H

#include "shell.h"

/* Skips the test where there is no Chromium. The browser ends with the test. */
void start_browser(void);

void open_page(const char *path);
void resize_window(int width, int height);

/* The value of a JavaScript expression, as text. */
char *in_page(const char *expression);

/* What a reader sees in the elements of a CSS selector. */
Outcome text_of(const char *selector);

/* Keys by their names in JavaScript, with spaces between. */
void press(const char *keys);

/* In the middle of the first element that matches and has this text. */
void click(const char *selector, const char *text);

#endif
