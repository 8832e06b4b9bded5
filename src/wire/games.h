/* What /v1/games says of a game, as values, which the command line draws. */
#ifndef EK_WIRE_GAMES_H
#define EK_WIRE_GAMES_H

#include "wire/wire.h"

/* As ek_wire_list_games and ek_wire_describe_game. The result lives in `arena`; NULL means that `error` is filled. */
const ek_value *ek_list_games(const ek_budget *budget, ek_arena *arena, ek_error *error);
const ek_value *ek_describe_game(const char *name, const ek_wire_input *input, const ek_budget *budget, ek_arena *arena,
                                 ek_error *error);

#endif
