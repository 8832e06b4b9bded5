/* How one side makes its choices: a player of the registry, with its setting. */
#ifndef EK_PLAYERS_STRATEGY_H
#define EK_PLAYERS_STRATEGY_H

#include "base/error.h"

typedef struct ek_game ek_game;
typedef struct ek_player ek_player;

/* All zeros is random play. */
typedef struct {
    const ek_player *player; /* NULL stands for random play, so read it through ek_player_of */
    unsigned setting;        /* the N of "name:N", or the player's default */
    unsigned slips;          /* the percentage of choices made at random instead, 0 to 99 */
    size_t own;              /* for one of the game's own strategies: its index */
} ek_strategy;

const ek_player *ek_player_of(const ek_strategy *strategy); /* never NULL */

ek_strategy ek_strategy_of(const ek_player *player); /* at its default setting */
ek_strategy ek_own_strategy_at(size_t index);

bool ek_strategy_is_random(const ek_strategy *strategy);
bool ek_strategy_is_own(const ek_strategy *strategy);
bool ek_strategy_is_perfect(const ek_strategy *strategy); /* `best`, without slips */

/* Reads a name such as "best:90". The game's own strategy wins over a player of the same name. */
bool ek_strategy_parse(const ek_game *game, const ek_value *name, const char *field, ek_strategy *strategy,
                       ek_error *error);

/* The name that parses to this strategy. */
const char *ek_strategy_name(const ek_game *game, const ek_strategy *strategy, ek_arena *arena);

/* For a player's `parse`: a whole number within these bounds. */
bool ek_parse_setting(const char *text, unsigned min, unsigned max, unsigned *number);

#endif
