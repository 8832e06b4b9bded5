/* Monte Carlo tree search, for any game. It plays on an instance of its own with dice of its own, so it never sees the
 * dice to come. */
#ifndef EK_MCTS_H
#define EK_MCTS_H

#include "engine/game.h"

typedef struct ek_mcts ek_mcts; /* one thread at a time */

/* Borrows all three arguments until it is freed. */
ek_mcts *ek_mcts_new(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget, ek_error *error);

typedef struct {
    ek_moment moment; /* just before the choice */
    size_t side, options;
    unsigned playouts;
    uint64_t turns_left; /* this one included; a playout that runs past them is won by nobody */
} ek_mcts_question;

/* The pick depends on the question and `random` alone, not on earlier calls. It checks the budget as it goes. */
bool ek_mcts_pick(ek_mcts *mcts, const ek_mcts_question *question, ek_random *random, size_t *pick, ek_error *error);

void ek_mcts_free(ek_mcts *mcts); /* accepts NULL */

#endif
