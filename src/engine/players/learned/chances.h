/* Each side's chance to win between turns, as a network learns it from a lineup's own games. So the chances hold for
 * whoever plays, random sides too. In a game with views they are those of an onlooker who sees every side's view. */
#ifndef EK_LEARNED_CHANCES_H
#define EK_LEARNED_CHANCES_H

#include "engine/match.h"

typedef struct ek_learned_chances ek_learned_chances; /* read-only, so threads share it */

/* For a game with `view`. The games are none of those that a simulation of this seed plays. It borrows nothing. */
ek_learned_chances *ek_learn_chances(const ek_players *players, uint64_t seed, uint64_t max_turns, uint64_t games,
                                     const ek_budget *budget, ek_error *error);
void ek_learned_chances_free(ek_learned_chances *chances); /* accepts NULL */

typedef struct ek_chances_reader ek_chances_reader; /* one thread at a time */

/* Borrows `chances` until it is freed. */
ek_chances_reader *ek_chances_reader_new(const ek_learned_chances *chances, ek_error *error);
void ek_chances_reader_free(ek_chances_reader *reader); /* accepts NULL */

bool ek_read_chances(ek_chances_reader *reader, ek_instance *instance, double chances[EK_MAX_SIDES], ek_error *error);

#endif
