#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "classics.h"

TestSuite(limits, .fini = toy_forget, .timeout = 120);

static void expect_limit(ek_error error, const char *words) {
    cr_expect_eq(error.code, EK_BEYOND_LIMIT);
    cr_expect(error.remedies & EK_TRY_SIMULATE);
    cr_expect_not_null(strstr(error.detail, words), "%s", error.detail);
}

static ek_error refusal_of(toy_step *turn, const ek_budget *budget) {
    return toy_refusal(toy_setup((toy){.turn = turn}), RANDOM_PLAY, FOR_SOLVING, budget);
}

static int huge_die(toy_instance *instance) { return toy_roll(instance, 1000000000) % 2; }

Test(limits, a_huge_die_is_refused_before_any_branch_is_tried) {
    ek_chain_options options = {.uses = EK_CHAIN_SOLVE, .max_transitions = 2};
    expect_limit(toy_refusal(toy_setup((toy){.turn = huge_die}), RANDOM_PLAY, options, &direct_budget),
                 "1,000,000 branches");
    expect_limit(toy_refusal(toy_setup((toy){.turn = huge_die}), RANDOM_PLAY, options, &direct_budget),
                 "dice, dice_sum and deal");
}

Test(limits, a_job_is_not_offered_for_a_limit_that_it_shares) {
    ek_budget budget = {.limits = ek_direct_limits};
    cr_expect_eq(refusal_of(huge_die, &budget).remedies, EK_TRY_SIMULATE);
}

static int million_branches(toy_instance *instance) {
    int first = toy_roll(instance, 1000);
    return first < toy_roll(instance, 1000);
}

Test(limits, a_turn_may_have_a_million_branches) {
    const ek_figures *figures = toy_solve((toy){.turn = million_branches}, RANDOM_PLAY);
    expect_near(figures->outcomes[SECOND], 0.4995, figures->error_bound);
    cr_expect_lt(figures->error_bound, 1e-14);
}

static int exploding_die(toy_instance *instance) {
    while (toy_roll(instance, 6) == 5) continue;
    return FIRST;
}

Test(limits, a_die_that_rolls_again_without_end_is_refused_unless_it_may_be_cut_off) {
    expect_limit(refusal_of(exploding_die, &direct_budget), "1,000 draws");
}

static int count_for_ever(toy_instance *instance) {
    instance->at[0]++;
    return toy_roll(instance, 2) == 0 ? FIRST : TOY_PLAYING;
}

Test(limits, endless_states_meet_the_limit_on_states) {
    expect_limit(refusal_of(count_for_ever, &(ek_budget){.limits = {.states = 2000, .solve_bytes = EK_MIB}}),
                 "2,000 states");
}

Test(limits, endless_states_meet_the_limit_on_memory) {
    expect_limit(refusal_of(count_for_ever, &(ek_budget){.limits = {.states = 5000000, .solve_bytes = 2 * EK_MIB}}),
                 "2 MiB");
}

Test(limits, the_caps_on_counted_work_name_themselves) {
    const ek_setup *setup = toy_setup(chutes_and_ladders(1));
    expect_limit(
        toy_refusal(setup, RANDOM_PLAY, (ek_chain_options){EK_CHAIN_SOLVE, .max_transitions = 100}, &direct_budget),
        "100 moves");
    expect_limit(
        toy_refusal(setup, RANDOM_PLAY, (ek_chain_options){EK_CHAIN_SOLVE, .max_steps = 50000}, &direct_budget),
        "50,000 steps");
    expect_limit(toy_refusal(toy_setup(chutes_and_ladders(2)), RANDOM_PLAY,
                             (ek_chain_options){EK_CHAIN_SOLVE, .max_replay_work = 90000}, &direct_budget),
                 "90,000 units of work");
}

Test(limits, cancelled_work_stops) {
    atomic_bool cancelled = true;
    cr_expect_eq(refusal_of(count_for_ever, &(ek_budget){.limits = ek_job_limits, .cancelled = &cancelled}).code,
                 EK_CANCELLED);
}

/* Waiting is as good as the last toss, so the search for a policy goes through every stage. */
static int wait_or_wander(toy_instance *instance) {
    if (toy_choose(instance, (size_t)instance->at[0] % 2, 2) == 0) return TOY_PLAYING;
    instance->at[0] = (instance->at[0] + toy_roll(instance, 3)) % 300;
    toy_measure(instance, "place", instance->at[0]);
    return instance->at[0] % 50 == 49 ? toy_roll(instance, 2) : TOY_PLAYING;
}

static void expect_all_memory_back(const ek_setup *setup, ek_lineup lineup, ek_chain_options options) {
    bool solved = false;
    for (ek_memory memory = {0}; !solved; memory.capacity += 1024 + memory.capacity / 100) {
        ek_budget budget = {.limits = ek_direct_limits, .memory = &memory};
        ek_error error;
        ek_arena arena = {0};
        ek_figures figures;
        ek_chain *chain = ek_chain_build(setup, &lineup, &options, &budget, &error);
        solved = chain != NULL && ek_chain_solve(chain, EK_SOLVE_DISTRIBUTIONS, &arena, &figures, &budget, &error);
        ek_chain_free(chain);
        ek_arena_free(&arena);
        if (!solved) expect_near(error.code, EK_BEYOND_SERVER, 0);
        expect_near(memory.used, 0, 0);
    }
}

static int gamble_for_gold(toy_instance *instance) {
    int64_t sum;
    toy_handful(instance, (ek_handful){EK_DICE_SUM, 1 + (size_t)toy_choose(instance, FIRST, 2), 3, NULL, NULL}, &sum);
    toy_count(instance, "gold", sum % 3 - 1);
    instance->at[0] = (instance->at[0] + (int32_t)sum) % 3;
    return toy_happens(instance, 9, 10) ? instance->at[0] % 2 : TOY_PLAYING;
}

Test(limits, wherever_memory_runs_out_all_of_it_comes_back) {
    ek_chain_options options = {.uses =
                                    EK_CHAIN_SOLVE | EK_CHAIN_PLAY | EK_CHAIN_PICK | EK_CHAIN_CHANCES | EK_CHAIN_TIES};
    expect_all_memory_back(toy_setup((toy){.turn = wait_or_wander}), LINEUP(best, best), options);
    options.by = "gold";
    expect_all_memory_back(toy_setup((toy){.turn = gamble_for_gold}), MAXIMISING("gold", best), options);
}

static int a_measure_for_each_face(toy_instance *instance) {
    static char name[8];
    snprintf(name, sizeof name, "m%d", toy_roll(instance, *(const uint64_t *)instance->data));
    toy_measure(instance, name, 1);
    return FIRST;
}

Test(limits, the_endings_together_may_name_only_so_many_measures) {
    static const uint64_t most = EK_MAX_MEASURES, too_many = EK_MAX_MEASURES + 1;
    cr_expect_eq(toy_solve((toy){.turn = a_measure_for_each_face, .data = &most}, RANDOM_PLAY)->measure_count,
                 most + 1);
    const ek_setup *setup = toy_setup((toy){.turn = a_measure_for_each_face, .data = &too_many});
    cr_expect_eq(toy_refusal(setup, RANDOM_PLAY, FOR_SOLVING, &direct_budget).code, EK_BAD_SCRIPT);
}

static int drift_from_the_exit(toy_instance *instance) {
    instance->at[0] += toy_roll(instance, 10) == 0 ? 1 : -(instance->at[0] > 0);
    return instance->at[0] == 400 ? FIRST : TOY_PLAYING;
}

Test(limits, a_game_too_long_for_a_double_is_refused) {
    expect_limit(refusal_of(drift_from_the_exit, &direct_budget), "10^90 turns");
}

enum { TANGLE = 15000 };

static int jump_about(toy_instance *instance) {
    uint64_t jump = 3 * (uint64_t)instance->at[0] + (uint64_t)toy_roll(instance, 3);
    instance->at[0] = (int32_t)(ek_derived_seed(1, EK_STREAM_DICE, jump) % TANGLE);
    return toy_happens(instance, 1, 1000000000000) ? instance->at[0] % 2 : TOY_PLAYING;
}

Test(limits, a_cycle_too_slow_for_sweeps_and_too_tangled_for_elimination_is_refused) {
    expect_limit(refusal_of(jump_about, &direct_budget), "no answer can be proven");
}
