/* The race played turn by turn. Each function is the member of ek_game that has its name. */
#ifndef EK_GAMES_RACE_INSTANCE_H
#define EK_GAMES_RACE_INSTANCE_H

#include "games/race/race.h"

ek_instance *race_open_instance(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                ek_error *error);
void race_close_instance(ek_instance *base);
ek_step race_begin(ek_instance *base, ek_oracle *oracle, ek_ending *ending, ek_error *error);
ek_step race_turn(ek_instance *base, ek_oracle *oracle, ek_ending *ending, ek_error *error);

/* Where a fish was caught and what was rolled last do not affect play, so they are not saved: after a load, caught fish
 * are shown with the boat, and there is no roll. */
bool race_save(ek_instance *base, ek_bytes *out, ek_error *error);
bool race_load(ek_instance *base, const uint8_t *state, size_t size, ek_error *error);

bool race_show_state(ek_instance *base, ek_arena *arena, ek_value *parent, const char *name, ek_error *error);

#endif
