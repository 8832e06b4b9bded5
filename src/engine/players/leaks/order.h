/* Leaks of order: a list in the state that was shuffled, and whose order settles what is to come. */
#ifndef EK_LEAKS_ORDER_H
#define EK_LEAKS_ORDER_H

#include "engine/players/leaks/findings.h"

bool ek_find_leaks_of_order(ek_tracer *tracer, const ek_turn_sample *sample, ek_findings *findings, ek_error *error);

#endif
