/* A game as a replay shows it: a sentence and a picture for each move. */
#ifndef EK_GAMES_COLOURS_NARRATION_H
#define EK_GAMES_COLOURS_NARRATION_H

#include "games/colours/setup.h"

/* Each tells of the end too, where the game is over. `oracle->say` must not be NULL. */
void ek_narrate_start(const ek_colours_setup *setup, ek_oracle *oracle);
void ek_narrate_move(const ek_colours_setup *setup, const ek_board *after, const ek_undo *changes, bool lapsed,
                     ek_oracle *oracle);

/* As `show_state` in ek_game. */
bool ek_colours_show_state(ek_instance *instance, ek_arena *arena, ek_value *parent, const char *name, ek_error *error);

#endif
