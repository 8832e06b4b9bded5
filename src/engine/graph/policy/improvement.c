#include "engine/graph/policy/improvement.h"

#include "engine/graph/policy/traps.h"

/* As a share of the chance at stake. It is well above the error of an evaluation, and too small to add up to 1e-9 in
 * fewer than 10^18 choices. */
#define LEAST_GAIN 1e-27

/* As a share of the size of a mean. Rounding in the chances must not make a fair gamble look like a gain. */
#define LEAST_GAIN_OF_MEAN 1e-14

enum { MOST_WARMING_SWEEPS = 4000, PATIENT_ROUNDS = 4, SPARE_ROUNDS = 1000 };

/* Takes the best option if it beats the pick by more than `least_gain`. */
static inline bool improve_pick(ek_subgame *game, uint32_t member, double least_gain) {
    double aim = game->aims[member];
    uint32_t before = game->picks[member], pick = before;
    EK_EACH_EDGE (edge, &game->edges, member) {
        double gain = aim * ek_wide_gap(ek_value_at(game, edge), ek_value_at(game, pick));
        if (gain > least_gain && !game->barred[edge]) pick = edge;
    }
    game->picks[member] = pick;
    return pick != before;
}

/* Gives how far the member's value moved. */
static inline double look_ahead(ek_subgame *game, uint32_t member) {
    double value = game->rewards[member], before = game->values[member].high;
    if (game->picks[member] == EK_NO_PICK) {
        EK_EACH_EDGE (edge, &game->edges, member) value += game->edges.chances[edge] * ek_value_at(game, edge).high;
    } else {
        improve_pick(game, member, EK_NOISE);
        value += ek_value_at(game, game->picks[member]).high;
    }
    game->values[member] = (ek_wide){value, 0};
    return fabs(value - before);
}

/* Gives the most that it moved a value. */
static double sweep_values(const ek_subgame *shared, bool forwards) {
    ek_subgame game = *shared; /* so that its pointers stay in registers */
    uint32_t count = ek_member_count(&game);
    double change = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t member = forwards ? i : count - 1 - i;
        double moved = look_ahead(&game, member);
        if (moved > change) change = moved;
        ek_tick_for_rows(game.work, &game.edges, member);
    }
    return change;
}

/* Value iteration proves nothing, but it cheaply gets most picks right, which saves most evaluations. Some sweeps go
 * the other way, for values that have to travel that way. */
static bool warm_up(ek_subgame *game) {
    uint32_t count = ek_member_count(game);
    double change = 1;
    for (uint32_t sweep = 0; sweep < MOST_WARMING_SWEEPS && sweep < 8 + count / 8 && change > EK_NOISE; sweep++) {
        change = sweep_values(game, sweep % 4 == 1);
        if (!ek_work_spend(game->work, game->edges.edge_count)) return false;
    }
    return true;
}

static bool improve_picks(ek_subgame *game, int aim, ek_margin margin) {
    bool improved = false;
    for (uint32_t member = 0; member < ek_member_count(game); member++) {
        if (game->aims[member] != aim) continue;
        improved |= improve_pick(game, member, ek_margin_at(margin, game, member));
        ek_work_tick(game->work, ek_row_length(&game->edges, member));
    }
    return improved;
}

static bool has_aim(const ek_subgame *game, int aim) {
    for (uint32_t member = 0; member < ek_member_count(game); member++)
        if (game->aims[member] == aim) return true;
    return false;
}

static void clear_values(ek_subgame *game) {
    for (uint32_t member = 0; member < ek_member_count(game); member++) game->values[member] = (ek_wide){0, 0};
}

static uint64_t most_rounds(const ek_subgame *game) { return SPARE_ROUNDS + 4 * (uint64_t)ek_member_count(game); }

static bool evaluate_chances(ek_improvement *improvement, ek_subgame *game, ek_margin *margin) {
    if (!ek_evaluate(&improvement->evaluation, game, true)) return false;
    if (improvement->evaluation.is_rough) margin->share = fmax(margin->share, 1e-14);
    improvement->stalls = improvement->evaluation.leavers < ek_member_count(game);
    return true;
}

static bool improve_or_trap(ek_improvement *improvement, ek_subgame *game, int aim, ek_margin margin) {
    return improve_picks(game, aim, margin) || ek_stay_in_trap(game, aim, margin, improvement->scratch);
}

bool ek_improve_chances(ek_improvement *improvement, ek_subgame *game, bool keep_picks) {
    bool lowers = has_aim(game, -1), raises = has_aim(game, +1);
    ek_margin margin = {LEAST_GAIN, 0};
    improvement->gains_for_ever = false;
    if (!EK_RESERVE(game->work, improvement->scratch, ek_member_count(game))) return false;
    if (lowers || raises) {
        clear_values(game);
        if ((keep_picks && !evaluate_chances(improvement, game, &margin)) || !warm_up(game)) return false;
    }
    unsigned idle_rounds = 0;
    for (uint64_t round = 0; round < most_rounds(game); round++) {
        if (!evaluate_chances(improvement, game, &margin)) return false;
        /* Changes that move no value are chasing ties, and must not do so for ever. */
        bool idle = round > 0 && improvement->evaluation.change < 1e-15;
        if (idle && ++idle_rounds > PATIENT_ROUNDS) {
            margin.stake = 1;
            if (margin.share < 1e-15) margin.share *= 4;
        }
        if (lowers && improve_or_trap(improvement, game, -1, margin)) continue;
        if (!raises || !improve_or_trap(improvement, game, +1, margin)) return true;
    }
    return ek_fail_tangled(ek_member_count(game), game->work->error);
}

/* Has the members with this aim, or with any if it is 0, end the game where they can. Gives how many then leave. */
static uint32_t make_picks_end(ek_subgame *game, int aim) {
    uint32_t leavers = ek_subgame_mark_leavers(game);
    return leavers == ek_member_count(game) ? leavers : ek_subgame_steer_out(game, aim);
}

bool ek_improve_mean(ek_improvement *improvement, ek_subgame *game) {
    clear_values(game);
    if ((has_aim(game, -1) || has_aim(game, +1)) && !warm_up(game)) return false;
    uint32_t leavers = make_picks_end(game, 0);
    improvement->stalls = leavers < ek_member_count(game);
    improvement->gains_for_ever = false;
    unsigned circles_broken = 0;
    for (uint64_t round = 0; round < most_rounds(game); round++) {
        if (!ek_evaluate(&improvement->evaluation, game, false)) return false;
        ek_margin margin = {LEAST_GAIN_OF_MEAN, improvement->evaluation.scale};
        int mover = improve_picks(game, -1, margin) ? -1 : improve_picks(game, +1, margin) ? +1 : 0;
        if (mover == 0) return true;
        if (ek_subgame_mark_leavers(game) >= leavers) continue;
        /* The mover gains by going round for ever, unless the other side can break out. */
        improvement->gains_for_ever = ek_subgame_steer_out(game, -mover) < leavers || ++circles_broken > SPARE_ROUNDS;
        if (improvement->gains_for_ever) return true;
    }
    return ek_fail_tangled(ek_member_count(game), game->work->error);
}

void ek_improvement_free(ek_work *work, ek_improvement *improvement) {
    ek_evaluation_free(work, &improvement->evaluation);
    ek_work_free(work, improvement->scratch);
    *improvement = (ek_improvement){0};
}
