/* Who takes part in a tournament. */
#ifndef EK_STUDY_TOURNAMENT_ENTRANTS_H
#define EK_STUDY_TOURNAMENT_ENTRANTS_H

#include "study/request.h"
#include "study/tasks/tournament/standings.h"

typedef struct {
    const char *names[EK_MOST_ENTRANTS];
    ek_strategy strategies[EK_MOST_ENTRANTS];
    size_t count;
    bool has_default_optimum; /* the last is there by default, and plays only if that proves cheap */
} ek_entrants;

/* The request's `strategies`, or else random play, the game's own and the strongest player. Names live in `arena`. */
bool ek_list_entrants(const ek_request *request, ek_arena *arena, ek_entrants *entrants, ek_error *error);

/* Puts the strongest player that samples in the place of the default optimum. */
bool ek_replace_optimum(const ek_request *request, ek_arena *arena, ek_entrants *entrants, ek_error *error);

#endif
