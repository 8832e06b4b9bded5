/* How each side makes its choices. */
#ifndef EK_STRATEGY_H
#define EK_STRATEGY_H

#include "base/error.h"
#include "engine/tally.h"

typedef struct ek_game ek_game;
typedef struct ek_setup ek_setup;

typedef enum { EK_RANDOM, EK_BEST, EK_WORST, EK_MCTS, EK_OWN } ek_strategy_kind;

enum { EK_DEFAULT_PLAYOUTS = 1000, EK_MAX_PLAYOUTS = 1000000 };

typedef struct {
    ek_strategy_kind kind;
    unsigned slips;    /* EK_BEST: the percentage of choices made at random, 0 to 99; best:0 resolves to EK_RANDOM */
    unsigned playouts; /* EK_MCTS */
    size_t own;        /* EK_OWN: an index into the game's strategies */
} ek_strategy;

/* All zeros is random play by every side. */
typedef struct {
    ek_strategy sides[EK_MAX_SIDES];
} ek_lineup;

/* `choice` is one name for every side that has choices, an object of names by side ("*" for the others), or NULL for
 * random play. An error names `field`, or `field.side`. */
bool ek_lineup_resolve(const ek_setup *setup, const ek_value *choice, const char *field, ek_lineup *lineup,
                       ek_error *error);

bool ek_lineup_has(const ek_lineup *lineup, ek_strategy_kind kind);

/* Whether some side plays `best` or `worst`. */
bool ek_lineup_has_policy(const ek_lineup *lineup);

/* The name that resolves to this strategy, such as "best:90". */
const char *ek_strategy_name(const ek_game *game, const ek_strategy *strategy, ek_arena *arena);

#endif
