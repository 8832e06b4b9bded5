/* Who wins under best play, by searching the game tree. A node is a position that the search has looked at. */
#ifndef EK_GAMES_COLOURS_SEARCH_H
#define EK_GAMES_COLOURS_SEARCH_H

#include "games/colours/setup.h"

typedef struct ek_search ek_search; /* one thread at a time; it remembers what it has settled */

/* Borrows `setup` until it is freed, and `budget` for this call. */
ek_search *ek_search_new(const ek_colours_setup *setup, const ek_budget *budget, ek_error *error);
void ek_search_free(ek_search *search); /* accepts NULL */

/* Nodes add up over the calls below, which fail with EK_BEYOND_LIMIT once they pass `budget->limits.nodes`. */
uint64_t ek_search_nodes(const ek_search *search);
void ek_search_restart_count(ek_search *search);

/* `board` follows from the setup's start. This gives the outcome after `move`, or with EK_NO_CELL as it stands. */
bool ek_search_outcome(ek_search *search, const ek_board *board, ek_move move, size_t *outcome, const ek_budget *budget,
                       ek_error *error);

/* The first move in board order that keeps `outcome`, which is that of `board`. The game must not be over. */
bool ek_search_best_move(ek_search *search, const ek_board *board, size_t outcome, ek_move *best,
                         const ek_budget *budget, ek_error *error);

/* A rough and low guess at the nodes that the setup's start needs, unless it has a short cut. */
double ek_search_guess_nodes(const ek_colours_setup *setup);

#endif
