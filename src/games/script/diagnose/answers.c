#include "games/script/diagnose/answers.h"

#include "engine/handful/handful.h"

static ek_answer next_answer(ek_oracle *oracle) {
    script_repeater *repeater = (script_repeater *)oracle;
    return repeater->next < repeater->end ? *repeater->next++ : EK_STOP;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream, (void)faces;
    return next_answer(oracle);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    (void)stream, (void)weights, (void)count;
    return next_answer(oracle);
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    (void)decision;
    return next_answer(oracle);
}

static bool handful(ek_oracle *oracle, ek_stream stream, const ek_handful *asked, int64_t *result) {
    (void)stream;
    const script_repeater *repeater = (script_repeater *)oracle;
    if ((size_t)(repeater->end - repeater->next) < ek_handful_width(asked)) return false;
    for (size_t i = 0; i < ek_handful_width(asked); i++) result[i] = next_answer(oracle);
    return true;
}

static bool offers(ek_oracle *oracle, size_t option) {
    (void)option;
    return next_answer(oracle) != 0;
}

static ek_answer confirm(ek_oracle *oracle, const ek_decision *decision, size_t option) {
    (void)option;
    return choose(oracle, decision);
}

script_repeater script_repeat_answers(const script_answers *answers, const ek_oracle *original) {
    ek_oracle oracle = {.roll = roll, .spin = spin, .choose = choose, .handful = handful};
    if (original->offers != NULL) oracle.offers = offers;
    if (original->confirm != NULL) oracle.confirm = confirm;
    return (script_repeater){oracle, answers->list,
                             answers->list + (answers->count <= SCRIPT_MOST_ANSWERS ? answers->count : 0)};
}
