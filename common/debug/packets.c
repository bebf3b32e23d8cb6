#include "packets.h"

#include "base/alloc.h"
#include "base/process.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum { REPEAT_BIAS = 29 };

static bool refill(Channel *channel) {
    ssize_t count = read(channel->input, channel->buffer, sizeof channel->buffer);
    channel->start = 0;
    channel->end = count > 0 ? (size_t)count : 0;
    return count > 0;
}

static int next_byte(Channel *channel) {
    if (channel->start == channel->end && !refill(channel))
        return EOF;
    return (unsigned char)channel->buffer[channel->start++];
}

/* A pipe loses nothing, so acknowledgements and checksums are not looked at. */
bool has_buffered(Channel *channel) {
    while (channel->start < channel->end && channel->buffer[channel->start] == '+')
        channel->start++;
    return channel->start < channel->end;
}

bool has_arrived(Channel *channel) {
    return !refill(channel) || has_buffered(channel);
}

static void store(Channel *channel, size_t at, int byte) {
    if (at == channel->capacity) {
        channel->capacity = 2 * at + 1;
        char *larger = must_calloc(channel->capacity, 1);
        if (at > 0)
            memcpy(larger, channel->text, at);
        free(channel->text);
        channel->text = larger;
    }
    channel->text[at] = (char)byte;
}

Packet receive_packet(Channel *channel) {
    int byte = 0;
    while ((byte = next_byte(channel)) != '$')
        if (byte == EOF || byte == '\3')
            return byte == EOF ? (Packet){0} : (Packet){"\3", 1};
    size_t size = 0;
    while ((byte = next_byte(channel)) != '#') {
        if (byte == EOF)
            return (Packet){0};
        bool repeats = byte == '*' && size > 0 && channel->input != STDIN_FILENO;
        for (int count = repeats ? next_byte(channel) - REPEAT_BIAS : 1; count > 0; count--, size++)
            store(channel, size, repeats ? channel->text[size - 1] : byte);
    }
    store(channel, size, '\0');
    next_byte(channel);
    next_byte(channel);
    if (channel->acknowledges)
        (void)!write(channel->output, "+", 1);
    return (Packet){channel->text, size};
}

void send_packet(const Channel *channel, Packet packet) {
    unsigned char sum = 0;
    for (size_t i = 0; i < packet.size; i++)
        sum += (unsigned char)packet.text[i];
    char ending[sizeof "#00"];
    snprintf(ending, sizeof ending, "#%02x", sum);
    struct iovec parts[] = {{"$", 1}, {packet.text, packet.size}, {ending, strlen(ending)}};
    (void)!writev(channel->output, parts, COUNT_OF(parts));
}

void send_text(const Channel *channel, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        die("out of memory");
    send_packet(channel, (Packet){text, (size_t)length});
    free(text);
}
