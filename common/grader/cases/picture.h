/* For a case that is `drawn`: which thread read and wrote each element, as text. */
#ifndef CASES_PICTURE_H
#define CASES_PICTURE_H

/* Just before the call. */
void picture_begins(void);

/* After the try, however that ended. Records the picture of its first launch, if one was begun. */
void picture_ends(void);

#endif
