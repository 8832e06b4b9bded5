/* What must hold of the kernels exactly, and their dice. */
#include <criterion/criterion.h>
#include <string.h>

#include "sliced_rolls.h"

TestSuite(race_kernel, .timeout = 120);

static ek_block random_block(ek_random *random, uint64_t most_games) {
    ek_block block = {.seed = ek_random_below(random, EK_MAX_SEED), .simd = true};
    block.first_game = ek_random_below(random, UINT64_C(1) << 40);
    block.games = 1 + ek_random_below(random, most_games);
    block.max_turns = ek_random_below(random, 3) ? NO_CAP : 1 + ek_random_below(random, 100);
    return block;
}

static void expect_same_as_instance(const race_rules *rules, ek_block block) {
    cr_expect(same_tallies(play_by_kernel(rules, race_usable_backend(0), block), replay_sliced_rolls(rules, block)),
              "%s", describe_rules(rules));
}

Test(race_kernel, given_the_same_rolls_it_agrees_with_the_instance_exactly) {
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    for (int i = 0; i < 300; i++) {
        race_rules rules = i % 2 ? random_rules(&random, 1000, 8) : random_rules(&random, 40, 64);
        if (strcmp(rules.strategy, "random") == 0) rules.safe_roll = "nothing";
        expect_same_as_instance(&rules, random_block(&random, 150));
    }
}

Test(race_kernel, lengths_around_each_power_of_two_agree_with_the_instance) {
    for (unsigned power = 2; power <= 512; power *= 2) {
        for (unsigned length = power - 1; length <= power; length++) {
            race_rules rules = {.length = length, .starts = {1, length, (length + 1) / 2, length}};
            expect_same_as_instance(&rules, (ek_block){.games = 64, .max_turns = NO_CAP});
        }
    }
}

Test(race_kernel, the_longest_board_with_the_most_fish_agrees_with_the_instance) {
    race_rules rules = {.length = 1000, .colours = 64, .fishers = 1, .safe_roll = "any_fish", .strategy = "back"};
    for (unsigned i = 0; i < RACE_MAX_FISH; i++) rules.starts[i] = 200 + i;
    expect_same_as_instance(&rules, (ek_block){.games = 3, .max_turns = NO_CAP});
}

Test(race_kernel, every_instruction_set_gives_the_same_tally) {
    ek_random random = ek_random_stream(2, EK_STREAM_DICE, 0);
    for (int i = 0; i < 120; i++) {
        race_rules rules = i % 4 ? random_rules(&random, 600, 8) : random_rules(&random, 8, 64);
        ek_block block = random_block(&random, 1200);
        for (size_t rank = 0; race_usable_backend(rank) != NULL; rank++) {
            const race_backend *backend = race_usable_backend(rank);
            cr_expect(same_tallies(play_by_kernel(&rules, backend, block), play_by_kernel(&rules, NULL, block)),
                      "%s: %s", backend->name, describe_rules(&rules));
        }
    }
}

static void expect_serial_as_sliced(const race_rules *rules, ek_block block) {
    cr_expect(same_tallies(play_by_kernel(rules, &race_serial_backend, block),
                           play_by_kernel(rules, race_usable_backend(0), block)),
              "%s", describe_rules(rules));
}

Test(race_kernel, the_serial_backend_plays_the_same_games_as_the_sliced_ones) {
    ek_random random = ek_random_stream(4, EK_STREAM_DICE, 0);
    for (int i = 0; i < 200; i++) {
        race_rules rules = random_rules(&random, i % 10 ? 12 : 100, RACE_MAX_COLOURS);
        if (rules.colours > RACE_SMALL_DIE) expect_serial_as_sliced(&rules, random_block(&random, 200));
    }
}

/* The idle counter has 16 bits, and wraps around in the longest of these games. */
Test(race_kernel, the_serial_backend_counts_the_longest_games_right) {
    race_rules rules = {.length = 1000, .colours = 64, .fishers = 1, .caught_roll = "nothing"};
    for (unsigned i = 0; i < RACE_MAX_FISH; i++) rules.starts[i] = i == 0 ? 10 : 1000;
    expect_serial_as_sliced(&rules, (ek_block){.games = 200, .max_turns = NO_CAP});
}

Test(race_kernel, it_plays_exactly_the_games_asked_for) {
    static const uint64_t sizes[] = {1, 63, 64, 65, 255, 256, 257, 511, 512, 513, 1000};
    for (size_t i = 0; i < 2 * EK_COUNT(sizes); i++) {
        ek_block block = {.games = sizes[i / 2], .max_turns = NO_CAP, .simd = i % 2};
        ek_tally tally = play_by_kernel(&(race_rules){0}, NULL, block);
        cr_expect_eq(ek_tally_games(&tally), block.games);
        cr_expect_eq(ek_tally_find(&tally, EK_TURNS)->count, block.games);
        cr_expect_eq(ek_tally_find(&tally, "caught")->count, block.games);
        ek_tally_free(&tally);
    }
}

static void expect_exact_caps(const race_backend *backend) {
    race_rules rules = {.length = 15};
    ek_block block = {.games = 700, .max_turns = NO_CAP};
    ek_tally whole = play_by_kernel(&rules, backend, block);
    uint64_t longer = block.games;
    for (block.max_turns = 1; block.max_turns <= 70; block.max_turns++) {
        uint64_t just_in_time = games_with(&whole, EK_TURNS, (int64_t)block.max_turns);
        longer -= just_in_time;
        ek_tally capped = play_by_kernel(&rules, backend, block);
        cr_expect_eq(capped.unfinished, longer, "%s, at most %d turns", backend->name, (int)block.max_turns);
        cr_expect_eq(games_with(&capped, EK_TURNS, (int64_t)block.max_turns), just_in_time);
        cr_expect_eq(ek_tally_games(&capped), block.games);
        ek_tally_free(&capped);
    }
    ek_tally_free(&whole);
}

Test(race_kernel, a_cap_leaves_just_the_longer_games_unfinished) {
    expect_exact_caps(race_usable_backend(0));
    expect_exact_caps(&race_scalar_backend);
}

/* No fish can be caught here, and every fish colour moves one, so only the dice decide when the last is home. */
Test(race_kernel, changing_the_strategy_does_not_change_the_dice) {
    race_rules random = {.length = 1000, .colours = 5, .fishers = 1, .starts = {990, 995, 998, 1000}};
    random.safe_roll = "any_fish";
    race_rules front = random;
    front.strategy = "front";
    ek_block block = {.games = 1000, .max_turns = NO_CAP, .simd = true};
    cr_expect(same_tallies(play_by_kernel(&random, NULL, block), play_by_kernel(&front, NULL, block)));
}

Test(race_kernel, every_die_is_fair_and_forgets_its_last_roll) {
    static uint64_t pairs[RACE_MAX_COLOURS * RACE_MAX_COLOURS];
    static double chances[EK_COUNT(pairs)];
    for (unsigned colours = 2; colours <= RACE_MAX_COLOURS; colours++) {
        uint64_t faces[RACE_MAX_COLOURS] = {0};
        memset(pairs, 0, sizeof pairs);
        count_face_pairs(colours, 6000, pairs);
        for (unsigned pair = 0; pair < colours * colours; pair++) {
            faces[pair / colours] += pairs[pair];
            chances[pair] = 1.0 / (colours * colours);
        }
        cr_expect_lt(misfit(pairs, chances, colours * colours), MAX_MISFIT, "pairs of %u colours", colours);
        for (unsigned face = 0; face < colours; face++) chances[face] = 1.0 / colours;
        cr_expect_lt(misfit(faces, chances, colours), MAX_MISFIT, "%u colours", colours);
    }
}

Test(race_kernel, random_picks_each_swimming_fish_equally_often) {
    enum { STEPS = 200 };
    ek_random random = ek_random_stream(3, EK_STREAM_DICE, 0);
    for (unsigned fish = 3; fish <= RACE_MAX_FISH; fish++) {
        uint64_t all_but_one = (UINT64_C(1) << fish) - 2;
        uint64_t masks[] = {all_but_one, 2, (all_but_one & ek_random_next(&random)) | 4};
        for (size_t i = 0; i < EK_COUNT(masks); i++) {
            uint64_t picks[RACE_MAX_FISH] = {0}, total = 0;
            double chances[RACE_MAX_FISH];
            count_random_picks(fish, masks[i], STEPS, picks);
            for (unsigned number = 0; number < fish; number++) {
                chances[number] = (double)(masks[i] >> number & 1) / __builtin_popcountll(masks[i]);
                total += picks[number];
            }
            cr_expect_eq(total, 64 * STEPS);
            cr_expect_lt(misfit(picks, chances, fish), MAX_MISFIT, "%u fish", fish);
        }
    }
}

static uint64_t block_games(const race_rules *rules) {
    ek_setup *setup = open_race(rules);
    ek_lineup lineup = lineup_for(setup, rules->strategy);
    uint64_t games = ek_race_game.kernel->block_games(setup, &lineup, NO_CAP);
    ek_setup_free(setup);
    return games;
}

Test(race_kernel, it_plays_best_only_where_there_is_no_choice) {
    cr_expect_gt(block_games(&(race_rules){.strategy = "best"}), 0);
    cr_expect_gt(block_games(&(race_rules){.colours = 4, .safe_roll = "any_fish", .strategy = "worst"}), 0);
    cr_expect_eq(block_games(&(race_rules){.safe_roll = "any_fish", .strategy = "best"}), 0);
}

static void expect_kernel_name(const race_rules *rules, bool simd, const char *name) {
    ek_setup *setup = open_race(rules);
    cr_expect_str_eq(ek_race_game.kernel->name(setup, &(ek_lineup){0}, simd), name);
    ek_setup_free(setup);
}

static const race_rules largest = {.length = 1000, .colours = 64, .fishers = 1};

Test(race_kernel, without_simd_it_uses_plain_words) { expect_kernel_name(&(race_rules){0}, false, "words"); }

Test(race_kernel, the_rules_alone_choose_the_scalar_backend) {
    expect_kernel_name(&largest, true, "scalar");
    expect_kernel_name(&largest, false, "scalar");
}

Test(race_kernel, with_too_many_fish_for_its_planes_it_plays_serially) {
    expect_kernel_name(&(race_rules){.length = 1000, .colours = 64, .safe_roll = "any_fish"}, false, "serial");
}

Test(race_kernel, a_cancelled_block_stops_and_counts_nothing) {
    atomic_bool cancelled = true;
    ek_setup *setup = open_race(&largest);
    race_plan plan = plan_for(setup, NULL);
    const race_backend *backends[] = {race_usable_backend(0), &race_scalar_backend, &race_serial_backend};
    for (size_t i = 0; i < EK_COUNT(backends); i++) {
        ek_block block = {.games = UINT64_C(1) << 40, .max_turns = NO_CAP};
        ek_tally tally = {0};
        ek_error error = {0};
        cr_expect_not(
            race_play_block(backends[i], &plan, &block, &tally, &(ek_budget){.cancelled = &cancelled}, &error));
        cr_expect_eq(error.code, EK_CANCELLED);
        cr_expect_eq(ek_tally_games(&tally), 0);
    }
    ek_setup_free(setup);
}
