#include "engine/graph/explore/probe.h"

/* The question whose answer is due, or NULL if that is of another kind, or the probe has gone far enough. */
static const ek_question *next_question(ek_probe *probe, ek_question_kind kind) {
    size_t index = probe->asked++, depth = probe->path->depth;
    if (ek_probe_found_no_end(probe)) return NULL;
    if (index >= depth) index = depth - probe->period + (index - depth) % probe->period;
    const ek_question *question = &probe->path->questions[index];
    return question->kind == kind ? question : NULL;
}

static ek_answer next_answer(ek_oracle *oracle, ek_question_kind kind, uint64_t count) {
    const ek_question *question = next_question((ek_probe *)oracle, kind);
    return question != NULL && question->count == count ? (ek_answer)question->answer : EK_STOP;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    return faces == 1 ? 0 : next_answer(oracle, EK_ASK_ROLL, faces);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    (void)stream;
    size_t possible = 0, last = 0;
    for (size_t i = 0; i < count; i++) {
        possible += weights[i] > 0;
        if (weights[i] > 0) last = i;
    }
    if (possible == 1) return (ek_answer)last;
    ek_answer answer = next_answer(oracle, EK_ASK_SPIN, count);
    return answer != EK_STOP && weights[answer] > 0 ? answer : EK_STOP;
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    const ek_strategy *strategy = &((ek_probe *)oracle)->lineup->sides[decision->side];
    bool own = ek_strategy_is_own(strategy);
    size_t options = decision->option_count;
    ek_answer answer = options == 1 ? 0 : next_answer(oracle, own ? EK_ASK_OWN_CHOICE : EK_ASK_CHOICE, options);
    return own && answer != EK_STOP ? ek_answer_own(strategy->own) : answer;
}

static bool ask_handful(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    (void)stream;
    ek_probe *probe = (ek_probe *)oracle;
    const ek_question *question = next_question(probe, EK_ASK_HANDFUL);
    if (question == NULL) return false;
    const ek_handful_results *results = &probe->path->handfuls[question->handful];
    if (!ek_handful_results_are_of(results, handful)) return false;
    for (size_t i = 0; i < ek_handful_width(handful); i++) result[i] = results->result[i];
    return true;
}

ek_probe ek_probe_of(const ek_path *path, size_t period, const ek_lineup *lineup) {
    return (ek_probe){{.roll = roll, .spin = spin, .choose = choose, .handful = ask_handful}, path, lineup, period, 0};
}
