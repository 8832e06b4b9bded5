#include "engine/loops/merger.h"

#include <string.h>

#include "engine/graph/keys.h"
#include "engine/loops/stretch.h"

/* For one loop, which is a few seconds; and for the stretches of one turn that it could not merge, before it stops
 * looking. A loop with a choice in it has no end of those. */
enum { MOST_RUNS = 200000, MOST_RUNS_IN_VAIN = 20000 };

struct ek_loop_merger {
    ek_oracle oracle;
    ek_work *work;
    ek_merging merging;
    ek_turn_runner runner;

    /* Of the turn in hand: each stretch that has been met, by the answers before it. */
    ek_bytes state;
    ek_keys stretches;
    ek_exits *exits;
    uint64_t runs_in_vain;

    /* Of the run in hand. */
    ek_oracle *outer;
    ek_answers given;
    const ek_answer *next, *end; /* of the exit that it is heading for */
    bool in_stretch;
    ek_merged_run run;
};

static const ek_exits *exits_from_here(ek_loop_merger *merger) {
    ek_work *work = merger->work;
    if (merger->state.failed) {
        ek_fail_memory(work->error);
        return NULL;
    }
    uint32_t known = merger->stretches.count;
    if (merger->runs_in_vain > MOST_RUNS_IN_VAIN) {
        static const ek_exits none = {0};
        uint32_t number = ek_keys_find(&merger->stretches, merger->given.list, merger->given.count * sizeof(ek_answer));
        return number != EK_NO_KEY ? &merger->exits[number] : &none;
    }
    ek_exits *all = ek_work_reserve(work, merger->exits, known + 1, sizeof *all);
    if (all == NULL || !ek_answers_add(work, &merger->given, NULL, 0)) return NULL;
    merger->exits = all;
    all[known] = (ek_exits){0};
    uint32_t number =
        ek_keys_add(work, &merger->stretches, merger->given.list, merger->given.count * sizeof(ek_answer));
    if (number != known) return number != EK_NO_KEY ? &all[number] : NULL;
    uint64_t runs = merger->runner.runs;
    if (!ek_find_exits(&merger->runner, &merger->given, merger->merging.most_runs, &all[known])) return NULL;
    merger->run.own_runs += merger->runner.runs - runs;
    if (all[known].meets_choice && merger->merging.keeps_paths_to_choices) ek_exits_free(work, &all[known]);
    if (all[known].count == 0) merger->runs_in_vain += merger->runner.runs - runs;
    return &all[known];
}

/* Before each draw. At the first of a stretch that has exits, the outer oracle picks one. False for EK_STOP. */
static bool enter_stretch(ek_loop_merger *merger) {
    if (merger->in_stretch) return true;
    merger->in_stretch = true;
    const ek_exits *exits = exits_from_here(merger);
    if (exits == NULL || exits->count == 0) return exits != NULL;
    ek_answer way =
        merger->outer->spin(merger->outer, EK_STREAM_DICE, exits->chances, exits->count + merger->merging.has_rest);
    merger->run.left_out += (double)exits->chances[exits->count] / (double)EK_CERTAIN;
    merger->run.truncated = way == (ek_answer)exits->count;
    if (way == EK_STOP || merger->run.truncated) return false;
    merger->next = exits->answers.list + exits->starts[way];
    merger->end = exits->answers.list + exits->starts[way + 1];
    return true;
}

static ek_answer give(ek_loop_merger *merger, ek_answer answer) {
    return answer != EK_STOP && ek_answers_add(merger->work, &merger->given, &answer, 1) ? answer : EK_STOP;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    ek_loop_merger *merger = (ek_loop_merger *)oracle;
    if (!enter_stretch(merger)) return EK_STOP;
    return give(merger,
                merger->next != merger->end ? *merger->next++ : merger->outer->roll(merger->outer, stream, faces));
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    ek_loop_merger *merger = (ek_loop_merger *)oracle;
    if (!enter_stretch(merger)) return EK_STOP;
    return give(merger, merger->next != merger->end ? *merger->next++
                                                    : merger->outer->spin(merger->outer, stream, weights, count));
}

static bool draw_handful(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    ek_loop_merger *merger = (ek_loop_merger *)oracle;
    size_t width = ek_handful_width(handful);
    if (!enter_stretch(merger)) return false;
    if (merger->next != merger->end) {
        for (size_t i = 0; i < width; i++) result[i] = *merger->next++;
    } else if (!merger->outer->handful(merger->outer, stream, handful, result)) {
        return false;
    }
    return ek_answers_add(merger->work, &merger->given, result, width);
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    ek_loop_merger *merger = (ek_loop_merger *)oracle;
    merger->in_stretch = false;
    return give(merger, merger->outer->choose(merger->outer, decision));
}

static ek_count_result add_to_counter(ek_oracle *oracle, const ek_symbol *name, int64_t amount) {
    ek_oracle *outer = ((ek_loop_merger *)oracle)->outer;
    return outer->count != NULL ? outer->count(outer, name, amount) : EK_COUNTED;
}

ek_loop_merger *ek_merger_open(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, ek_merging merging) {
    ek_loop_merger *merger;
    if (!EK_ALLOC(work, merger, 1)) return NULL;
    if (merging.most_runs == 0 || merging.most_runs > MOST_RUNS) merging.most_runs = MOST_RUNS;
    *merger = (ek_loop_merger){
        .oracle = {.roll = roll, .spin = spin, .choose = choose, .handful = draw_handful, .count = add_to_counter},
        .work = work,
        .merging = merging};
    if (ek_runner_open(&merger->runner, work, setup, lineup)) return merger;
    ek_merger_close(merger);
    return NULL;
}

static void forget_turn(ek_loop_merger *merger) {
    for (uint32_t i = 0; i < merger->stretches.count; i++) ek_exits_free(merger->work, &merger->exits[i]);
    ek_keys_free(merger->work, &merger->stretches);
    merger->runs_in_vain = 0;
}

void ek_merger_close(ek_loop_merger *merger) {
    if (merger == NULL) return;
    forget_turn(merger);
    ek_runner_close(&merger->runner);
    ek_bytes_free(&merger->state);
    ek_work_free(merger->work, merger->exits);
    ek_work_free(merger->work, merger->given.list);
    ek_work_free(merger->work, merger);
}

static bool is_turn_in_hand(const ek_turn_runner *runner, const uint8_t *state, size_t size) {
    if (state == NULL || runner->state == NULL) return state == runner->state;
    return size == runner->state_size && memcmp(state, runner->state, size) == 0;
}

ek_oracle *ek_merger_start(ek_loop_merger *merger, ek_oracle *outer, const uint8_t *state, size_t size) {
    if (!is_turn_in_hand(&merger->runner, state, size)) {
        forget_turn(merger);
        merger->state.size = 0;
        if (state != NULL) ek_bytes_add(&merger->state, state, size);
        merger->runner.state = state != NULL && !merger->state.failed ? merger->state.data : NULL;
        merger->runner.state_size = size;
    }
    merger->outer = outer;
    merger->given.count = 0;
    merger->next = merger->end = NULL;
    merger->in_stretch = false;
    merger->run = (ek_merged_run){0};
    return &merger->oracle;
}

ek_merged_run ek_merger_last_run(const ek_loop_merger *merger) { return merger->run; }
