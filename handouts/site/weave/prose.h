/* Running text. Doxygen gives a meaning to many characters that Markdown leaves alone. */
#ifndef WEAVE_PROSE_H
#define WEAVE_PROSE_H

void put_prose(const char *text);

#endif
