/* The data that a task's host code moves to and from the device. If its second call is answered
 * with what its first read back, a result that the host had a hand in comes out wrong, and nothing
 * that the host can see gives that away. */
#ifndef CASES_BUS_H
#define CASES_BUS_H

#include <stdbool.h>
#include <stddef.h>

void bus_call_begins(bool replays_last_call);

/* For SimObserver. */
const void *on_download(const void *bytes, size_t count);
void on_upload(void *bytes, size_t count);

/* Of the latest call. */
size_t downloaded_bytes(void);
bool was_uploaded(const void *bytes, size_t count);

#endif
