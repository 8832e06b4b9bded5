/* What a reply says of a trained player. */
#ifndef EK_LEARNED_REPORT_H
#define EK_LEARNED_REPORT_H

#include "engine/players/learned/model.h"
#include "engine/players/player.h"

/* Puts `learning`, with this many steps of its curve. Where sides have trained for different lengths, it is of the
 * longest. */
void learned_put_learning(ek_arena *arena, ek_value *report, const learned_model *model, size_t steps);

void learned_warn_if_unsettled(ek_warnings *warnings, const learned_model *model, const ek_objective *objective);

/* Appends a sentence for the summary, after a space. */
void learned_describe(const learned_model *model, ek_bytes *words);

#endif
