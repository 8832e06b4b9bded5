/* However its units are ordered, stored or leased, a study gives the same reply. */
#include "ask.h"
#include "scripts.h"
#include "study/run/pace.h"

TestSuite(study, .timeout = 300, .fini = forget_replies);

static const struct {
    ek_task task;
    const char *request;
} cases[] = {
    {EK_TASK_SIMULATE, "{'board_length': 61, 'games': 300001, 'seed': 1}"},
    {EK_TASK_SIMULATE, "{'precision': 0.002, 'seed': 2}"},
    {EK_TASK_SIMULATE, "{" RARE_FAULT("1000000000") ", 'seed': 3}"},
    {EK_TASK_SWEEP, "{'vary': {'board_length': [5, 200], 'fishers': [2, 6]}, 'games': 50000, 'seed': 4}"},
    {EK_TASK_SWEEP,
     "{'script': 'rules = {n = 2} sides = {`a`} function setup() return {} end function turn() "
     "return `a`, {x = roll(1000000000) // rules.n} end', 'vary': {'n': [1e8, 2e8]}, 'games': 17000, 'seed': 5}"},
    {EK_TASK_TUNE, "{'method': 'simulation', 'games': 2000, 'seed': 6}"},
};

static ek_study *open_case(size_t index) { return open_study(cases[index].task, "%s", cases[index].request); }

static void for_each_case(const ek_value *(*answer)(size_t index, ek_random *random)) {
    for (size_t index = 0; index < EK_COUNT(cases); index++) {
        ek_random random = ek_random_stream(index, EK_STREAM_DICE, 0);
        const ek_value *plain = finish(open_case(index)), *other = answer(index, &random);
        expect_same(other, plain);
    }
}

static const ek_value *out_of_order(size_t index, ek_random *random) {
    ek_study *study = open_case(index);
    ek_unit out[7];
    double progress = 0;
    for (size_t count = 0; count > 0 || !ek_study_ended(study);) {
        while (count < EK_COUNT(out) && ek_study_take_unit(study, &out[count])) count++;
        cr_assert_gt(count, 0);
        size_t next = ek_random_below(random, count);
        ek_study_run_unit(study, &out[next]);
        out[next] = out[--count];
        cr_assert_geq(ek_study_progress(study), progress);
        progress = ek_study_progress(study);
    }
    return finish(study);
}

Test(study, units_may_end_in_any_order) { for_each_case(out_of_order); }

typedef struct {
    uint64_t keys[200];
    ek_bytes records[200];
    size_t count;
} store;

static void save(void *context, uint64_t key, const uint8_t *record, size_t size) {
    store *saved = context;
    size_t place = 0;
    while (place < saved->count && saved->keys[place] != key) place++;
    cr_assert_lt(place, EK_COUNT(saved->keys));
    saved->count += place == saved->count;
    saved->keys[place] = key;
    saved->records[place].size = 0;
    ek_bytes_add(&saved->records[place], record, size);
}

static const ek_value *with_restarts(size_t index, ek_random *random) {
    store saved = {0};
    ek_study *study = NULL;
    for (size_t life = 1; study == NULL || !ek_study_ended(study); life++) {
        cr_assert_lt(life, 200, "restarts make no headway");
        ek_study_free(study);
        study = open_case(index);
        for (size_t i = saved.count; i-- > 0;)
            cr_assert(ek_study_restore(study, saved.keys[i], saved.records[i].data, saved.records[i].size));
        run_units(study, 3 + ek_random_below(random, life < 8 ? 4 : 40));
        ek_study_checkpoint(study, save, &saved);
    }
    for (size_t i = 0; i < saved.count; i++) ek_bytes_free(&saved.records[i]);
    return finish(study);
}

Test(study, a_restart_from_any_checkpoint_changes_nothing) { for_each_case(with_restarts); }

static const ek_value *with_another_machine(size_t index, ek_random *random) {
    ek_study *home = open_case(index), *away = open_case(index);
    size_t accepted = 0;
    while (!ek_study_ended(home)) {
        ek_unit unit;
        bool leased = ek_study_lease(home, 1 + ek_random_below(random, 9), &unit);
        if (!leased || ek_random_below(random, 3) == 0) run_units(home, 1);
        if (!leased || ek_study_ended(home)) continue;
        ek_bytes result = {0};
        ek_error error;
        cr_assert(ek_study_compute(away, &unit, &result, &error), "%s", error.detail);
        if (accepted > 0 && ek_random_below(random, 4) == 0) {
            ek_study_release_unit(home, &unit);
        } else if (ek_study_accept(home, &unit, result.data, result.size - 1) == EK_MALFORMED) {
            cr_assert_eq(ek_study_accept(home, &unit, result.data, result.size), EK_ACCEPTED);
            accepted++;
        }
        cr_assert_eq(ek_study_accept(home, &unit, result.data, result.size), EK_NOT_LEASED);
        ek_bytes_free(&result);
    }
    cr_expect_gt(accepted, 0);
    ek_study_free(away);
    return finish(home);
}

Test(study, leased_units_count_once_and_change_nothing) { for_each_case(with_another_machine); }

Test(study, a_damaged_checkpoint_is_refused) {
    ek_study *study = open_case(0);
    cr_expect_not(ek_study_restore(study, 0, (const uint8_t *)"\x02\x01\xff", 3));
    ek_study_free(study);
}

Test(study, blocks_cover_the_games_exactly_and_stops_come_about_each_quarter) {
    const uint64_t sizes[] = {1, 64, 300, 250000}, totals[] = {1, 255, 257, 1000003, 1000000000000};
    for (size_t i = 0; i < EK_COUNT(sizes) * EK_COUNT(totals); i++) {
        uint64_t size = sizes[i % EK_COUNT(sizes)], total = totals[i / EK_COUNT(sizes)], played = 0;
        ek_schedule schedule = ek_schedule_of(total, size, true);
        for (uint64_t stop = 0; stop < schedule.blocks;) {
            stop = ek_schedule_stop_after(&schedule, stop);
            uint64_t games = ek_schedule_games_before(&schedule, stop);
            cr_assert(games > played && games <= played + played / 2 + 300, "%lu after %lu", games, played);
            cr_assert_leq(games - ek_schedule_games_before(&schedule, stop - 1), size);
            played = games;
        }
        cr_expect_eq(played, total);
    }
}

Test(study, a_row_that_has_waited_is_not_taken_for_a_slow_one) {
    ek_trial trial = {0};
    ek_active_trial row = {
        .phase = EK_PHASE_PLAYING,
        .blocks = {.trial = &trial, .schedule = ek_schedule_of(1000000, 1000, false), .games_back = 1000},
        .pace = {.began = ek_now() - 1000, .cpu_seconds = 0.002, .games = 1000}};
    ek_round round = {.trials = &(ek_trial_list){.count = 2}, .active = &row, .workers = 1};
    cr_expect_eq(ek_round_overrun(&round, &row, 60, 60), 0);
    round.trials = &(ek_trial_list){.count = 1};
    cr_expect_gt(ek_round_overrun(&round, &row, 60, 60), 60, "but a simulation on its own has been that slow");
}

Test(study, a_checkpoint_is_used_only_for_the_rules_that_gave_it) {
    const char *sweep = "{'vary': {'board_length': [%s]}, 'seed': 1}";
    ek_study *first = open_study(EK_TASK_SWEEP, sweep, "9, 13"), *second = open_study(EK_TASK_SWEEP, sweep, "13, 15");
    run_units(first, 3);
    store saved = {0};
    ek_study_checkpoint(first, save, &saved);
    cr_assert_eq(saved.count, 2);
    for (size_t i = 0; i < saved.count; i++) {
        cr_expect(ek_study_restore(second, saved.keys[i], saved.records[i].data, saved.records[i].size));
        cr_expect_not(ek_study_restore(second, saved.keys[i] + 1, saved.records[i].data, saved.records[i].size));
        ek_bytes_free(&saved.records[i]);
    }
    run_units(second, 3);
    cr_expect(ek_study_ended(second), "the row that both sweeps have was solved again");
    expect_same(finish(second), ask(EK_TASK_SWEEP, sweep, "13, 15"));
    ek_study_free(first);
}

Test(study, a_damaged_description_is_an_error_on_the_other_machine) {
    ek_study *home = open_case(3), *away = open_case(3);
    run_units(home, 1);
    ek_unit unit;
    cr_assert(ek_study_lease(home, 1, &unit));
    for (size_t size = unit.description_size; --size > 0;) {
        ek_unit cut = unit;
        cut.description_size = size;
        ek_bytes result = {0};
        cr_expect_not(ek_study_compute(away, &cut, &result, &(ek_error){0}));
        ek_bytes_free(&result);
    }
    ek_study_free(home);
    ek_study_free(away);
}
