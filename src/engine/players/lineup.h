/* Who plays each side, what they play for, and what they may not take. A lineup is a plain value. */
#ifndef EK_PLAYERS_LINEUP_H
#define EK_PLAYERS_LINEUP_H

#include "engine/players/strategy.h"
#include "engine/tally/tally.h"

typedef struct ek_setup ek_setup;

/* With no measure, each side plays for the win. With one, the first side plays for its mean and a second side against
 * it, and a finished game without it counts 0. */
typedef struct {
    const char *measure; /* borrowed; may be EK_TURNS */
    bool minimise;
} ek_objective;

typedef struct ek_restrictions ek_restrictions;

/* All zeros is random play by every side. */
typedef struct {
    ek_strategy sides[EK_MAX_SIDES];
    ek_objective objective;
    const ek_restrictions *restrictions; /* borrowed, or NULL. The setup applies them, so players need not */
} ek_lineup;

/* `choice` is one name for every side that has choices, an object of names by side ("*" for the others), or NULL for
 * random play. An error names `field`, or `field.side`. It overwrites all of `lineup`. */
bool ek_lineup_resolve(const ek_setup *setup, const ek_value *choice, const char *field, ek_lineup *lineup,
                       ek_error *error);

/* Whether some side plays the optimum, as `best` and `worst` do. */
bool ek_lineup_has_policy(const ek_lineup *lineup);

/* The first player that samples, and so leaves the lineup without an exact answer; or NULL. */
const ek_player *ek_lineup_sampler(const ek_lineup *lineup);

/* The first player that is too slow for playouts and has a stand-in there; or NULL. */
const ek_player *ek_lineup_slow_player(const ek_lineup *lineup);
ek_lineup ek_lineup_with_stand_ins(const ek_lineup *lineup);

/* Random play for every side but those with a strategy of the game's own. */
ek_lineup ek_lineup_unprepared(const ek_lineup *lineup);

bool ek_lineup_is_random(const ek_lineup *lineup);

/* How many independently trained players take turns at the games, so that the luck of training shows; else 1. */
size_t ek_lineup_replicas(const ek_lineup *lineup);

/* The player that makes this side's choices: its own, or the one to which that delegates in this game. */
const ek_player *ek_lineup_player(const ek_setup *setup, const ek_lineup *lineup, size_t side);

/* Whether live play takes the whole state graph. */
bool ek_lineup_needs_graph(const ek_setup *setup, const ek_lineup *lineup);

/* What a planner takes this side to do: +1 the best for itself, -1 the worst, 0 what it does regardless. A player that
 * samples is taken for a perfect opponent where there are two sides, and for a random one otherwise. */
int ek_lineup_ambition(const ek_setup *setup, const ek_lineup *lineup, size_t side);

/* +1 if this side gains by a greater mean of the objective's measure, and -1 if by a smaller one. */
int ek_objective_sign(const ek_objective *objective, size_t side);

/* The work of one of this side's choices, in turns of the game, where a game lasts `game_turns`. */
double ek_lineup_choice_cost(const ek_lineup *lineup, size_t side, double game_turns);

/* Appends the players' sentences for a summary, each after a space. */
void ek_lineup_describe(const ek_setup *setup, const ek_lineup *lineup, ek_bytes *words);

#endif
