#include "study/tasks/profile/skill.h"

#include "engine/players/learned/luck.h"
#include "study/tasks/profile/rung_trial.h"

/* The side might yet have won the games that were cut off. */
static ek_estimate chance_of(const ek_rung_result *result, size_t side, double confidence) {
    if (result->games == 0) return ek_exactly(result->chances[side]);
    double z = ek_normal_z(confidence), chance = result->chances[side];
    ek_interval usual = {ek_wilson_interval(result->wins[side], result->games, z).low,
                         ek_wilson_interval(result->wins[side] + result->unfinished, result->games, z).high};
    ek_interval wide =
        ek_widen_for_training(usual, chance, result->replica_chances[side], result->replicas, confidence);
    return (ek_estimate){chance, fmax(wide.low, 0), fmin(wide.high, 1)};
}

/* What the side plays for, so that more is better. A mean's interval is stretched from the request's level to `level`.
 */
static ek_estimate worth_of(const ek_ladder *ladder, const ek_rung_result *result, double confidence, double level) {
    if (!result->has_objective) return chance_of(result, ladder->side, level);
    ek_estimate mean = result->mean;
    double value = ek_objective_sign(&ladder->objective, ladder->side) * mean.value;
    double radius = (mean.high - mean.low) / 2 * ek_normal_z(level) / ek_normal_z(confidence);
    return (ek_estimate){value, value - radius, value + radius};
}

/* Newcombe's interval for a difference. Where the top is the highest of several, each gets a share of the chance to be
 * wrong, so that a lucky one does not pass for skill. */
static ek_estimate gain_of(const ek_rung_result *base, const ek_rung_result *top, const ek_ladder *ladder,
                           double confidence, size_t contenders) {
    if (base == NULL || top == NULL) return EK_UNKNOWN;
    double level = 1 - (1 - confidence) / (double)contenders;
    ek_estimate from = worth_of(ladder, base, confidence, level), to = worth_of(ladder, top, confidence, level);
    double gain = to.value - from.value;
    return (ek_estimate){gain, gain - hypot(to.value - to.low, from.high - from.value),
                         gain + hypot(to.high - to.value, from.value - from.low)};
}

/* One of the game's own strategies may be faulty or unfit for a side, and the rest of the ladder still stands. */
static bool can_do_without(const ek_ladder *ladder, const ek_rung *rung, const ek_error *fault) {
    if (!ek_is_lasting_fault(fault)) return false;
    return ek_strategy_is_own(&rung->strategy) || (!ladder->is_exact && fault->code == EK_BEYOND_LIMIT);
}

bool ek_read_skill(ek_plan *plan, const ek_ladder *ladder, ek_skill *skill, ek_warnings *warnings, ek_error *error) {
    ek_arena *arena = &plan->reply.arena;
    *skill = (ek_skill){ladder->side_name, ladder->is_exact, ladder->objective.measure,
                        .rungs = ek_arena_alloc(arena, ladder->count, sizeof(ek_skill_rung))};
    if (skill->rungs == NULL) return ek_fail_memory(error);
    const ek_rung_result *base = NULL, *top = NULL;
    double confidence = plan->request->confidence, most = -INFINITY;
    size_t contenders = 0, side = ladder->side;
    for (const ek_rung *rung = ladder->rungs; rung < ladder->rungs + ladder->count; rung++) {
        const ek_rung_result *result = ek_plan_result(plan, rung->trial, arena, error);
        if (result == NULL && !can_do_without(ladder, rung, error)) return false;
        if (result == NULL && skill->fault.code == EK_OK) skill->fault = *error;
        if (result == NULL) continue;
        const char *name = ek_strategy_name(plan->request->game, &rung->strategy, arena);
        skill->rungs[skill->rung_count++] =
            (ek_skill_rung){name, chance_of(result, side, confidence), result->mean, result->games};
        ek_gather_warnings(warnings, result->warnings);
        if (ek_strategy_is_random(&rung->strategy)) base = result;
        contenders += rung->contends;
        double worth = worth_of(ladder, result, confidence, confidence).value;
        if (!rung->contends || !(worth > most)) continue;
        most = worth;
        top = result;
        skill->stddev = result->stddev;
        skill->top = name;
        skill->top_is_perfect = ek_strategy_is_perfect(&rung->strategy);
    }
    skill->gain = gain_of(base, top, ladder, confidence, contenders);
    return true;
}

void ek_put_skill(ek_arena *arena, ek_value *parent, const ek_skill *skill) {
    ek_value *object = ek_put_object(arena, parent, skill->side);
    ek_put_text(arena, object, "method", skill->is_exact ? "exact" : "simulation");
    if (skill->measure != NULL) ek_put_text(arena, object, "measure", skill->measure);
    ek_value *ladder = ek_put_list(arena, object, "ladder");
    for (const ek_skill_rung *rung = skill->rungs; rung < skill->rungs + skill->rung_count; rung++) {
        ek_value *item = ek_put_object(arena, ladder, NULL);
        ek_put_text(arena, item, "strategy", rung->strategy);
        ek_put_real(arena, item, "probability", rung->chance.value);
        if (skill->measure != NULL) ek_put_real(arena, item, "mean", rung->mean.value);
        if (skill->is_exact) continue;
        if (skill->measure != NULL) ek_put_interval(arena, item, "mean_interval", rung->mean);
        ek_put_interval(arena, item, "interval", rung->chance);
        ek_put_integer(arena, item, "games", (int64_t)rung->games);
    }
    if (skill->fault.code != EK_OK) ek_put_error(arena, object, "error", &skill->fault);
    if (skill->top != NULL) ek_put_text(arena, object, "top", skill->top);
    ek_put_real(arena, object, "gain", skill->gain.value);
    if (isnan(skill->gain.value)) return;
    if (!skill->is_exact) ek_put_interval(arena, object, "gain_interval", skill->gain);
    if (!skill->top_is_perfect) ek_put_boolean(arena, object, "gain_is_lower_bound", true);
}
