/* What was played: the rules, the sides and their strategies. Most results and replies begin with it. */
#ifndef EK_STUDY_REPORT_CONDITIONS_H
#define EK_STUDY_REPORT_CONDITIONS_H

#include "engine/game.h"
#include "study/codec.h"

typedef struct {
    const char *name;
    const char *strategy; /* NULL for a side that takes none */
} ek_side_conditions;

typedef struct {
    const ek_value *rules; /* every rule, resolved */
    ek_side_conditions *sides;
    size_t side_count;
    const char *aim; /* the measure that is played for, or NULL */
    bool minimises;
} ek_conditions;

/* Borrows the rules and names from `setup`. */
ek_conditions ek_conditions_of(const ek_setup *setup, const ek_lineup *lineup, ek_arena *arena);

/* The strategy of the side with this exact name, or NULL. */
const char *ek_conditions_strategy(const ek_conditions *conditions, const char *side);

/* Adds `rules`, `strategy`, and `maximise` or `minimise`. */
void ek_put_conditions(ek_arena *arena, ek_value *reply, const ek_conditions *conditions);

void ek_code_conditions(ek_codec *codec, ek_conditions *conditions);

#endif
