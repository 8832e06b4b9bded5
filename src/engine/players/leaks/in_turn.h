/* Leaks within a turn: an earlier roll or choice that does not show at a decision, and yet changes the pick. */
#ifndef EK_LEAKS_IN_TURN_H
#define EK_LEAKS_IN_TURN_H

#include "engine/players/leaks/findings.h"

bool ek_find_leaks_in_turns(ek_tracer *tracer, const ek_lineup *lineup, const ek_turn_sample *sample,
                            ek_findings *findings, ek_error *error);

#endif
