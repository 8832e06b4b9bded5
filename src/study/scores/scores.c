#include "study/scores/scores.h"

static void code_figure(ek_codec *codec, ek_usage_figure *figure) {
    figure->mean = ek_code_real(codec, figure->mean);
    figure->interval.low = ek_code_real(codec, figure->interval.low);
    figure->interval.high = ek_code_real(codec, figure->interval.high);
}

void ek_code_usage(ek_codec *codec, ek_usage *usage) {
    code_figure(codec, &usage->offered);
    code_figure(codec, &usage->taken);
    code_figure(codec, &usage->wins_when_taken);
}

void ek_code_scores(ek_codec *codec, ek_scores *scores) {
    ek_code_conditions(codec, &scores->conditions);
    size_t sides = scores->conditions.side_count;
    scores->games = ek_code_count(codec, scores->games);
    scores->error_bound = ek_code_real(codec, scores->error_bound);
    scores->is_equilibrium = ek_code_flag(codec, scores->is_equilibrium);
    scores->replicas = ek_code_below(codec, scores->replicas, EK_BATCHES);
    for (size_t side = 0; side < sides && side < EK_MAX_SIDES; side++)
        scores->means[side] = ek_code_real(codec, scores->means[side]);
    scores->batches = ek_code_array(codec, scores->batches, &scores->batch_values, sizeof *scores->batches);
    for (size_t i = 0; i < scores->batch_values; i++) scores->batches[i] = ek_code_real(codec, scores->batches[i]);
    scores->overruled = ek_code_real(codec, scores->overruled);
    scores->has_usage = ek_code_flag(codec, scores->has_usage);
    if (scores->has_usage) ek_code_usage(codec, &scores->usage);
    scores->warnings = ek_code_warnings(codec, scores->warnings);
    if (codec->in != NULL && scores->batch_values != (scores->games > 0 ? sides * EK_BATCHES : 0))
        codec->in->failed = true;
}

const char *ek_scores_method(bool is_simulated, bool is_equilibrium) {
    return is_simulated ? "simulation" : is_equilibrium ? "equilibrium" : "exact";
}
