#include "study/report/conditions.h"

#include <string.h>

ek_conditions ek_conditions_of(const ek_setup *setup, const ek_lineup *lineup, ek_arena *arena) {
    ek_conditions conditions = {setup->rules,
                                .sides = ek_arena_alloc(arena, setup->side_count, sizeof(ek_side_conditions))};
    if (lineup != NULL) conditions.aim = lineup->objective.measure;
    conditions.minimises = lineup != NULL && lineup->objective.minimise;
    for (size_t side = 0; conditions.sides != NULL && side < setup->side_count; side++) {
        bool chooses = lineup != NULL && setup->choosers >> side & 1;
        conditions.sides[conditions.side_count++] = (ek_side_conditions){
            setup->outcomes[side], chooses ? ek_strategy_name(setup->game, &lineup->sides[side], arena) : NULL};
    }
    return conditions;
}

const char *ek_conditions_strategy(const ek_conditions *conditions, const char *side) {
    for (size_t i = 0; i < conditions->side_count; i++)
        if (strcmp(conditions->sides[i].name, side) == 0) return conditions->sides[i].strategy;
    return NULL;
}

void ek_put_conditions(ek_arena *arena, ek_value *reply, const ek_conditions *conditions) {
    ek_put_copy(arena, reply, "rules", conditions->rules);
    ek_value *strategy = ek_put_object(arena, reply, "strategy");
    for (const ek_side_conditions *side = conditions->sides; side < conditions->sides + conditions->side_count; side++)
        if (side->strategy != NULL) ek_put_text(arena, strategy, side->name, side->strategy);
    if (conditions->aim != NULL)
        ek_put_text(arena, reply, conditions->minimises ? "minimise" : "maximise", conditions->aim);
}

void ek_code_conditions(ek_codec *codec, ek_conditions *conditions) {
    conditions->rules = ek_code_value(codec, conditions->rules);
    conditions->sides = ek_code_array(codec, conditions->sides, &conditions->side_count, sizeof *conditions->sides);
    for (size_t i = 0; i < conditions->side_count; i++) {
        ek_side_conditions *side = &conditions->sides[i];
        side->name = ek_code_text(codec, side->name);
        side->strategy = ek_code_optional_text(codec, side->strategy);
    }
    conditions->aim = ek_code_optional_text(codec, conditions->aim);
    conditions->minimises = ek_code_flag(codec, conditions->minimises);
    bool is_whole = conditions->rules != NULL && conditions->rules->kind == EK_OBJECT;
    if (codec->in != NULL && (!is_whole || conditions->side_count > EK_MAX_SIDES)) codec->in->failed = true;
}
