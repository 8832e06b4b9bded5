/* A command's operands as a request: name=value pairs, a JSON file, a Lua file, or standard input. */
#ifndef EK_CLI_INPUT_H
#define EK_CLI_INPUT_H

#include "cli/options.h"
#include "wire/wire.h"

/* The input lives in `arena`. Where `game` is not NULL, an operand that is no pair and no Lua file is a game's name,
 * and goes there. */
bool ek_read_input(const ek_options *options, const char **game, ek_arena *arena, ek_wire_input *input,
                   ek_error *error);

#endif
