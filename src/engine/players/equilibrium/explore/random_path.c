#include "engine/players/equilibrium/explore/random_path.h"

#include "engine/handful/results.h"
#include "engine/players/equilibrium/explore/size.h"

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    eq_random_path *path = (eq_random_path *)oracle;
    path->branching *= (double)faces;
    return (ek_answer)ek_random_below(&path->random, faces);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    uint64_t possible = 0;
    for (size_t i = 0; i < count; i++) possible += weights[i] > 0;
    ek_answer skipped = roll(oracle, stream, possible), index = 0;
    while (weights[index] == 0 || skipped-- > 0) index++;
    return index;
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    const ek_strategy *strategy = &((eq_random_path *)oracle)->lineup->sides[decision->side];
    if (ek_strategy_is_own(strategy)) return ek_answer_own(strategy->own);
    return roll(oracle, EK_STREAM_STRATEGY, decision->option_count);
}

static bool pick_result(eq_random_path *path, ek_handful_results *results, const ek_handful *handful, int64_t *result) {
    ek_work *work = path->work;
    uint64_t most = eq_node_limit(work->budget);
    if (!ek_handful_results_first(results, handful, most, work->budget, work->error)) return false;
    if (results->count > most) return eq_fail_size(work, (double)results->count, EQ_SIZE_PASSED);
    for (ek_answer skipped = roll(&path->oracle, EK_STREAM_DICE, results->count); skipped > 0; skipped--) {
        ek_handful_results_next(results);
        if (!ek_work_spend(work, ek_handful_width(handful))) return false;
    }
    for (size_t i = 0; i < ek_handful_width(handful); i++) result[i] = results->result[i];
    return true;
}

static bool draw_handful(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    (void)stream;
    ek_handful_results results = {0};
    bool picked = pick_result((eq_random_path *)oracle, &results, handful, result);
    ek_handful_results_free(&results);
    return picked;
}

eq_random_path eq_random_path_open(const ek_lineup *lineup, uint64_t probe, ek_work *work) {
    return (eq_random_path){.oracle = {.roll = roll, .spin = spin, .choose = choose, .handful = draw_handful},
                            .lineup = lineup,
                            .work = work,
                            .random = ek_random_stream(0, EK_STREAM_PLAYOUT, probe),
                            .branching = 1};
}
