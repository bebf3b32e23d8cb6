/* A picture of what each stream did, and when. Only the simulator can tell that. */
#ifndef PROGRAM_TIMELINE_H
#define PROGRAM_TIMELINE_H

/* Notes the work that is asked for from now on. */
void timeline_start(void);

/* Stops noting, and draws it. All pictures have the scale of the first, unless they need more room.
 */
void timeline_draw(void);

#endif
