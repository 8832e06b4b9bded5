#include "engine/players/learned/report.h"

#include <math.h>

#include "base/text/text.h"
#include "engine/players/learned/training/plan.h"

/* What the second half of training may add without a warning: in the chance to win, and in standard deviations of the
 * points. Halfway, a player is still taking large steps, so even one that has learned all it can gains a little. */
static const double SETTLED_GAIN = 0.06, SETTLED_POINTS_GAIN = 0.3;

enum { TOO_FEW_TO_TELL = 200 };

static double curve_at(const learned_model *model, size_t step) {
    double sum = 0;
    for (size_t i = 0; i < LEARNED_REPLICAS; i++) sum += model->replicas[i].curve[step];
    return round(sum / LEARNED_REPLICAS * 1e4) / 1e4;
}

void learned_put_learning(ek_arena *arena, ek_value *report, const learned_model *model, size_t steps) {
    if (ek_integer(ek_get(ek_get(report, "learning"), "games"), 0) > (int64_t)model->games) return;
    ek_remove(report, "learning");
    ek_value *learning = ek_put_object(arena, report, "learning");
    ek_put_integer(arena, learning, "games", (int64_t)model->games);
    if (model->games_before > 0) ek_put_integer(arena, learning, "games_before", (int64_t)model->games_before);
    ek_put_integer(arena, learning, "players", LEARNED_REPLICAS);
    ek_value *curve = ek_put_list(arena, learning, "curve");
    for (size_t step = 0; step <= steps; step++) {
        uint64_t games = model->games * step / LEARNED_CURVE_STEPS;
        if (step > 0 && games == model->games * (step - 1) / LEARNED_CURVE_STEPS) continue;
        ek_value *point = ek_put_object(arena, curve, NULL);
        ek_put_integer(arena, point, "games", (int64_t)games);
        ek_put_real(arena, point, "against_random", curve_at(model, step));
    }
}

static void merge(learned_moments *into, const learned_moments *from) {
    into->count += from->count;
    into->sum += from->sum;
    into->sum_of_squares += from->sum_of_squares;
}

static double variance(const learned_moments *moments) {
    double mean = moments->sum / moments->count;
    return fabs(moments->sum_of_squares / moments->count - mean * mean);
}

/* A training of about the default length has to be shown unsettled, and a far shorter one has to be shown settled. */
static bool is_unsettled(const learned_model *model, const ek_objective *objective) {
    learned_moments gain = {0}, rewards = {0};
    for (size_t i = 0; i < LEARNED_REPLICAS; i++) {
        merge(&gain, &model->replicas[i].gain);
        merge(&rewards, &model->replicas[i].rewards);
    }
    uint64_t games = model->games + model->games_before;
    if (model->schema->choosers == 0 || gain.count < 1) return false;
    if (games < TOO_FEW_TO_TELL) return true;
    double allowed = objective->measure != NULL ? SETTLED_POINTS_GAIN * sqrt(variance(&rewards)) : SETTLED_GAIN;
    double mean = gain.sum / gain.count, doubt = 2 * sqrt(variance(&gain) / gain.count);
    return games * 8 < learned_default_games(model->schema) ? mean + doubt > allowed : mean - doubt > allowed;
}

void learned_warn_if_unsettled(ek_warnings *warnings, const learned_model *model, const ek_objective *objective) {
    if (!is_unsettled(model, objective)) return;
    uint64_t usual = learned_default_games(model->schema), longer = 4 * (model->games + model->games_before);
    ek_warn(warnings, "still-learning",
            "The learned player had not stopped improving when its training ended, after %s game%s, so better players "
            "may give other figures. Train it for longer, as with learned:%llu.",
            ek_grouped(model->games).text, model->games == 1 ? "" : "s",
            (unsigned long long)(longer > usual ? longer : usual));
}

void learned_describe(const learned_model *model, ek_bytes *words) {
    uint64_t games = model->games + model->games_before;
    ek_bytes_format(
        words,
        " This holds for the level of play that %s game%s of practice gave, and allows for the luck of that "
        "training.",
        ek_grouped(games).text, games == 1 ? "" : "s");
}
