/* The framing of gdb's remote protocol; see "Remote Protocol" in its manual. */
#ifndef DEBUG_PACKETS_H
#define DEBUG_PACKETS_H

#include <stdbool.h>
#include <stddef.h>

/* Packets are text, but for a few whose data are bytes. */
typedef struct {
    char *text; /* with a zero after it; NULL once the other side has gone */
    size_t size;
} Packet;

typedef struct {
    int input, output;
    bool acknowledges;
    char buffer[1 << 16];
    size_t start, end;
    char *text; /* of the latest packet */
    size_t capacity;
} Channel;

/* Waits for the next, which lasts until the one after. Ctrl-C is the packet "\3". */
Packet receive_packet(Channel *channel);

/* Whether receive_packet() has something to start on, with no need to read. */
bool has_buffered(Channel *channel);

/* The same after one read, for which the input must be ready. Also true if it has ended. */
bool has_arrived(Channel *channel);

void send_packet(const Channel *channel, Packet packet);
void send_text(const Channel *channel, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
