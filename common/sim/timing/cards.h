/* The cards' files, which the build puts into the simulator so that it needs none when it runs. */
#ifndef SIM_CARDS_H
#define SIM_CARDS_H

#include "card.h"

/* Each card's name and then its text, and NULL at the end. Written by embed.sh. */
extern const char *const card_files[];

/* Returns what is wrong with the text, to be freed, or NULL. */
char *card_parse(const char *text, SimCard *card);

#endif
