#include "engine/graph/policy/evaluation.h"

enum { MOST_REFINEMENTS = 4 };

/* A member that cannot leave becomes an exit that yields nothing. */
static bool build_system(ek_system *system, const ek_subgame *game) {
    uint32_t count = ek_member_count(game);
    if (!ek_system_start(game->work, system, count, game->inward_starts[count])) return false;
    for (uint32_t member = 0; member < count; member++) {
        double exit = game->marked[member] ? 0 : 1;
        EK_EACH_EDGE (edge, &game->edges, member) {
            double chance = game->marked[member] ? ek_chance_under_picks(game, member, edge) : 0;
            uint32_t target = game->edges.targets[edge];
            if (target >= count) exit += chance;
            if (target < count && target != member && chance > 0) ek_rows_put(&system->links, target, chance);
        }
        ek_system_close_node(system, exit);
        ek_work_tick(game->work, ek_row_length(&game->edges, member));
    }
    return ek_system_prepare(game->work, system);
}

/* For each member: its reward, and how far its successors are on average above its own value. */
EK_CLONED_FOR_FMA static void find_residuals(const ek_subgame *game, double *residuals) {
    for (uint32_t member = 0; member < ek_member_count(game); member++) {
        ek_wide residual = {game->marked[member] ? game->rewards[member] : 0, 0};
        EK_EACH_EDGE (edge, &game->edges, member) {
            double chance = ek_chance_under_picks(game, member, edge);
            if (chance == 0) continue;
            ek_wide above = ek_wide_subtract(ek_value_at(game, edge), game->values[member]);
            residual = ek_wide_add(residual, ek_wide_scale(above, chance));
        }
        residuals[member] = residual.high;
        ek_work_tick(game->work, 2 * (uint64_t)ek_row_length(&game->edges, member));
    }
}

/* Infinite if any is no number. */
static double largest_of(const double *vector, uint32_t count) {
    double largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        double size = isnan(vector[i]) ? INFINITY : fabs(vector[i]);
        if (size > largest) largest = size;
    }
    return largest;
}

static bool refine(ek_evaluation *evaluation, ek_subgame *game, bool are_chances) {
    uint32_t count = ek_member_count(game);
    double *vector = evaluation->vector, good_enough = are_chances ? 1e-31 : 1e-22;
    evaluation->scale = 1;
    evaluation->is_rough = false;
    for (int round = 0; round <= MOST_REFINEMENTS; round++) {
        find_residuals(game, vector);
        if (round > 0 && largest_of(vector, count) < good_enough) return true;
        if (!ek_system_backward(game->work, &evaluation->system, vector)) return false;
        /* Beyond some 10^22 turns a correction is mostly rounding. The first solve is good to a double anyway. */
        evaluation->is_rough = round > 0 && largest_of(vector, count) > 1e-9 * evaluation->scale;
        if (evaluation->is_rough) return true;
        for (uint32_t member = 0; member < count; member++) {
            game->values[member] = ek_wide_add(game->values[member], (ek_wide){vector[member], 0});
            if (!are_chances) evaluation->scale = fmax(evaluation->scale, fabs(game->values[member].high));
        }
    }
    return true;
}

bool ek_evaluate(ek_evaluation *evaluation, ek_subgame *game, bool are_chances) {
    ek_work *work = game->work;
    uint32_t count = ek_member_count(game);
    evaluation->leavers = ek_subgame_mark_leavers(game);
    if (!EK_RESERVE(work, evaluation->vector, count) || !EK_RESERVE(work, evaluation->earlier, count) ||
        !ek_work_spend(work, 4 * (uint64_t)game->edges.edge_count) || !build_system(&evaluation->system, game))
        return false;
    /* Sweeps gain from a good start. Elimination is accurate from none, however long play lasts. */
    bool from_nothing = evaluation->system.sweeps == 0;
    for (uint32_t member = 0; member < count; member++) {
        evaluation->earlier[member] = game->values[member].high;
        if (from_nothing || !game->marked[member]) game->values[member] = (ek_wide){0, 0};
    }
    if (!refine(evaluation, game, are_chances)) return false;
    for (uint32_t member = 0; member < count; member++)
        evaluation->vector[member] = game->values[member].high - evaluation->earlier[member];
    evaluation->change = largest_of(evaluation->vector, count);
    return true;
}

void ek_evaluation_free(ek_work *work, ek_evaluation *evaluation) {
    ek_system_free(work, &evaluation->system);
    ek_work_free(work, evaluation->vector);
    ek_work_free(work, evaluation->earlier);
    *evaluation = (ek_evaluation){0};
}
