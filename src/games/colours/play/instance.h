/* One game, turn by turn. The functions are those of ek_game. */
#ifndef EK_GAMES_COLOURS_INSTANCE_H
#define EK_GAMES_COLOURS_INSTANCE_H

#include "games/colours/setup.h"

ek_instance *ek_colours_open_instance(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                      ek_error *error);
void ek_colours_close_instance(ek_instance *instance);
ek_step ek_colours_begin(ek_instance *instance, ek_oracle *oracle, ek_ending *ending, ek_error *error);
ek_step ek_colours_turn(ek_instance *instance, ek_oracle *oracle, ek_ending *ending, ek_error *error);
bool ek_colours_save(ek_instance *instance, ek_bytes *out, ek_error *error);
bool ek_colours_load(ek_instance *instance, const uint8_t *state, size_t size, ek_error *error);
size_t ek_colours_playout(ek_instance *instance, ek_random *random, uint64_t *turns);

/* Borrowed from the instance. */
const ek_board *ek_colours_board(const ek_instance *instance);
const ek_lineup *ek_colours_lineup(const ek_instance *instance);

#endif
