/* A few random games, which show whether a game can be copied at all and which moves it offers. */
#ifndef EK_COPYCAT_SURVEY_H
#define EK_COPYCAT_SURVEY_H

#include "engine/copycat/driver.h"

/* All zeros is ready. Free `opening_name`; the rest is in the driver's pool. */
typedef struct {
    ek_keys moves;      /* each an ek_parsed_move */
    size_t first_mover; /* the side that chooses first */
    bool has_reply;     /* the other side chooses after it */
    bool has_chance;
    bool is_simultaneous;  /* a side chooses in the same turn as the other, before that shows in the state */
    ek_bytes opening_name; /* of the first move, where it was given */
} ek_move_survey;

/* With `opening`, the first mover starts by those choices, which are filled in where they run out, and only the moves
 * after them count. */
bool ek_survey_moves(ek_driver *driver, ek_odometer *opening, ek_move_survey *survey);

#endif
