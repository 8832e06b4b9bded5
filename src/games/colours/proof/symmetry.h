/* Mirror strategies in words. */
#ifndef EK_GAMES_COLOURS_SYMMETRY_H
#define EK_GAMES_COLOURS_SYMMETRY_H

#include "games/colours/setup.h"

/* A clause for a mirror that always has an answer: "by mirroring each move through the centre, swapping ...". */
const char *ek_describe_plan(const ek_board *board, const ek_mirror_plan *plan, ek_arena *arena);

/* As `symmetry` in ek_prover. */
bool ek_report_symmetry(const ek_setup *setup, ek_arena *arena, ek_value *reply, const ek_budget *budget,
                        ek_error *error);

#endif
