#include "engine/loops/runner.h"

#include <string.h>

enum { STEPS_PER_RUN = 512, STEPS_PER_ANSWER = 16 }; /* of those by which the budget is checked */

bool ek_answers_add(ek_work *work, ek_answers *answers, const ek_answer *more, size_t count) {
    ek_answer *list = ek_work_reserve(work, answers->list, answers->count + count, sizeof *list);
    if (list == NULL) return false;
    if (count > 0) memcpy(list + answers->count, more, count * sizeof *more);
    *answers = (ek_answers){list, answers->count + count};
    return true;
}

static void add_result(ek_turn_runner *runner, const ek_answer *answers, uint64_t chance) {
    if (ek_answers_add(runner->work, &runner->results, answers, runner->result_width) &&
        EK_RESERVE(runner->work, runner->chances, runner->result_count + 1))
        runner->chances[runner->result_count++] = chance;
    else
        runner->stop = EK_AT_FAILURE;
}

/* `weights` is NULL for equal ones. */
static ek_answer draw(ek_turn_runner *runner, const uint64_t *weights, uint64_t count) {
    if (runner->next < runner->end) return *runner->next++;
    runner->stop = EK_AT_DRAW;
    if (count > runner->most_results) return EK_STOP;
    runner->result_width = 1;
    uint64_t total = 0;
    for (uint64_t i = 0; i < count; i++) total += weights != NULL ? weights[i] : 1;
    for (uint64_t i = 0; i < count && runner->stop == EK_AT_DRAW; i++) {
        ek_uint128 weight = weights != NULL ? weights[i] : 1;
        if (weight > 0) add_result(runner, &(ek_answer){(ek_answer)i}, (uint64_t)(weight * EK_CERTAIN / total));
    }
    return EK_STOP;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    return draw((ek_turn_runner *)oracle, NULL, faces);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    (void)stream;
    return draw((ek_turn_runner *)oracle, weights, count);
}

static void list_handful(ek_turn_runner *runner, const ek_handful *handful) {
    ek_handful_results *results = &runner->handful;
    runner->result_width = ek_handful_width(handful);
    if (!ek_handful_results_first(results, handful, runner->most_results, runner->work->budget, runner->work->error))
        runner->stop = EK_AT_FAILURE;
    double at_least = (double)EK_CERTAIN * (1 - (results->roundings + 2) * 0x1p-53);
    for (bool more = results->count <= runner->most_results; more && runner->stop == EK_AT_DRAW;
         more = ek_handful_results_next(results))
        add_result(runner, results->result, (uint64_t)(results->chance * at_least));
}

static bool draw_handful(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    (void)stream;
    ek_turn_runner *runner = (ek_turn_runner *)oracle;
    if (runner->next < runner->end) {
        for (size_t i = 0; i < ek_handful_width(handful); i++) result[i] = *runner->next++;
        return true;
    }
    runner->stop = EK_AT_DRAW;
    if (runner->most_results > 0) list_handful(runner, handful);
    return false;
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    (void)decision;
    ek_turn_runner *runner = (ek_turn_runner *)oracle;
    runner->stop = EK_AT_CHOICE;
    return runner->next < runner->end ? *runner->next++ : EK_STOP;
}

static ek_count_result add_to_counter(ek_oracle *oracle, const ek_symbol *name, int64_t amount) {
    return ek_counters_add(&((ek_turn_runner *)oracle)->counters, name, amount);
}

static void ignore_words(ek_oracle *oracle, const char *text) { (void)oracle, (void)text; }

static ek_bytes *continuation(ek_oracle *oracle) {
    ek_turn_runner *runner = (ek_turn_runner *)oracle;
    runner->key.size = 0;
    return runner->next == runner->end && runner->most_results == 0 ? &runner->key : NULL;
}

bool ek_runner_open(ek_turn_runner *runner, ek_work *work, const ek_setup *setup, const ek_lineup *lineup) {
    *runner = (ek_turn_runner){.oracle = {.roll = roll,
                                          .spin = spin,
                                          .choose = choose,
                                          .handful = draw_handful,
                                          .say = ignore_words,
                                          .count = add_to_counter,
                                          .continuation = continuation},
                               .work = work,
                               .instance = setup->game->open_instance(setup, lineup, work->budget, work->error)};
    return runner->instance != NULL;
}

void ek_runner_close(ek_turn_runner *runner) {
    if (runner->instance != NULL) runner->instance->setup->game->close_instance(runner->instance);
    ek_bytes_free(&runner->key);
    ek_counters_free(&runner->counters);
    ek_handful_results_free(&runner->handful);
    ek_work_free(runner->work, runner->results.list);
    ek_work_free(runner->work, runner->chances);
}

static bool write_end(ek_turn_runner *runner, ek_step step, const ek_ending *ending) {
    ek_bytes *key = &runner->key;
    key->size = 0;
    if (step == EK_STEP_PLAYING) return runner->instance->setup->game->save(runner->instance, key, runner->work->error);
    ek_pack_unsigned(key, ending->outcome);
    ek_pack_unsigned(key, ending->sharers);
    for (size_t i = 0; i < ending->measure_count; i++) {
        ek_pack_text(key, ending->measures[i].name);
        ek_pack_signed(key, ending->measures[i].value);
    }
    return true;
}

/* The parts of a key have no marks between them, so it ends with what tells them apart. */
static bool complete_key(ek_turn_runner *runner, ek_step step) {
    ek_bytes *key = &runner->key;
    uint64_t tail[] = {key->size, step};
    for (size_t i = 0; i < runner->counters.used_count && tail[0] > 0; i++) {
        ek_pack_unsigned(key, runner->counters.used[i].name);
        ek_pack_signed(key, runner->counters.used[i].total);
    }
    if (tail[0] > 0) ek_bytes_add(key, tail, sizeof tail);
    return !(key->failed || runner->counters.out_of_memory) || ek_fail_memory(runner->work->error);
}

ek_run_stop ek_runner_run(ek_turn_runner *runner, const ek_answers *answers, uint64_t most_results) {
    if (!ek_work_spend(runner->work, STEPS_PER_RUN + STEPS_PER_ANSWER * answers->count)) return EK_AT_FAILURE;
    runner->runs++;
    runner->next = answers->list;
    runner->end = answers->list + answers->count;
    runner->most_results = most_results;
    runner->key.size = 0;
    if (most_results > 0) runner->results.count = runner->result_count = 0;
    ek_counters_clear(&runner->counters);
    ek_ending ending;
    ek_step step = ek_play_from(runner->instance, runner->state == NULL, runner->state, runner->state_size,
                                &runner->oracle, &ending, runner->work->error);
    if (step == EK_STEP_FAILED || (step != EK_STEP_STOPPED && !write_end(runner, step, &ending))) return EK_AT_FAILURE;
    return !complete_key(runner, step) ? EK_AT_FAILURE : step == EK_STEP_STOPPED ? runner->stop : EK_AT_END;
}
