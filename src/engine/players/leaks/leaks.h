/* Warnings that skilled play sees what a real player could not: `sees-setup`, `sees-choice`, `sees-roll` and
 * `sees-secrets`. They come from trying the game, never from its text. The trial is a fixed sample of a few thousand
 * turns, so it is quick and always gives the same, and a leak that is very rare in play may go unseen. */
#ifndef EK_PLAYERS_LEAKS_H
#define EK_PLAYERS_LEAKS_H

#include "engine/match.h"

/* Whether ek_warn_of_leaks would try the game, and so needs the players prepared. */
bool ek_may_leak(const ek_setup *setup, const ek_lineup *lineup);

bool ek_warn_of_leaks(const ek_players *players, uint64_t max_turns, ek_warnings *warnings, const ek_budget *budget,
                      ek_error *error);

#endif
