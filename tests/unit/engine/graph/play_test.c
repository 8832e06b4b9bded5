#include <criterion/criterion.h>
#include <math.h>

#include "classics.h"
#include "engine/graph/sample/walk.h"
#include "live.h"

static ek_tally tally;

static void forget(void) {
    toy_forget();
    ek_tally_free(&tally);
}

TestSuite(play, .fini = forget, .timeout = 120);

static void play(const ek_chain *chain, ek_block block) {
    ek_error error = {0};
    ek_tally_free(&tally);
    cr_assert(ek_chain_play(chain, &block, &tally, &direct_budget, &error), "%s", error.detail);
    cr_assert_eq(ek_tally_games(&tally), block.games);
}

/* It may end as it begins, or never, and only some endings have a score. */
static int odd_begin(toy_instance *instance) { return toy_roll(instance, 7) == 0 ? DRAW : TOY_PLAYING; }

static int odd_turn(toy_instance *instance) {
    if (instance->at[0] == 1) return TOY_PLAYING;
    int result = toy_spin(instance, (const uint64_t[]){500, 1, 0, 333, 4999}, 5);
    instance->at[0] = result == 3;
    if (result == 0) toy_measure(instance, "score", -toy_roll(instance, 37) * toy_roll(instance, 3));
    return result <= SECOND ? result : TOY_PLAYING;
}

static const toy odd_game = {.begin = odd_begin, .turn = odd_turn, .turns_before = 2};

Test(play, played_games_agree_with_the_exact_figures) {
    static const int goal = 15;
    const toy games[] = {craps(), chutes_and_ladders(1), orchard(), pig(&goal), odd_game};
    for (size_t i = 0; i < EK_COUNT(games); i++) {
        const ek_chain *chain = toy_chain(toy_setup(games[i]), LINEUP(best, {.player = &ek_best_player, .slips = 20}));
        play(chain, (ek_block){.seed = i, .games = 200000, .max_turns = 10000});
        expect_tally_to_match(&tally, toy_figures(chain, EK_SOLVE_DISTRIBUTIONS));
    }
}

/* The chance of each result of a die, read off its faces. */
static long double chance_on_die(const ek_alias_tables *dice, ek_die die, ek_die result) {
    uint32_t size = ek_die_sizes[die & EK_DIE_CODE_MASK];
    long double faces = 0;
    for (uint32_t i = 0; i < size; i++) {
        const ek_face *face = &dice->faces[(die >> EK_DIE_CODE_BITS) + i];
        long double below = (long double)face->threshold * 0x1p-64L;
        faces += (face->results[0] == result ? below : 0) + (face->results[1] == result ? 1 - below : 0);
    }
    return faces / size;
}

enum { WHEEL = 41 };

static int spin_wheel(toy_instance *instance) {
    toy_measure(instance, "sector", toy_spin(instance, instance->data, WHEEL));
    return FIRST;
}

Test(play, a_die_has_no_bias_that_any_number_of_games_could_show) {
    uint64_t weights[WHEEL], total = 0;
    for (size_t i = 0; i < WHEEL; i++) total += weights[i] = (uint64_t)pow(2.3, (double)i);
    const ek_alias_tables *dice =
        &ek_chain_walk_tables(toy_chain(toy_setup((toy){.begin = spin_wheel, .data = weights}), RANDOM_PLAY))->dice;
    for (uint32_t sector = 0; sector < WHEEL; sector++) {
        double chance = (double)weights[sector] / (double)total;
        expect_near(chance_on_die(dice, dice->beginning, (sector + 1) << EK_DIE_CODE_BITS), chance,
                    1e-14 * chance + 1e-19);
    }
}

static int last_exactly(toy_instance *instance) {
    return ++instance->at[0] == *(const int *)instance->data ? FIRST : TOY_PLAYING;
}

Test(play, a_game_may_use_its_last_turn_but_no_more) {
    for (int length = 1; length < 10000; length = 9 * length + 1) {
        const ek_chain *chain =
            toy_chain(toy_setup((toy){last_exactly, .data = &length, .turns_before = 3}), RANDOM_PLAY);
        play(chain, (ek_block){.games = 100, .max_turns = (uint64_t)length + 3});
        cr_expect(tally.outcomes[FIRST] == 100 && ek_tally_find(&tally, EK_TURNS)->sum == 100 * (length + 3));
        play(chain, (ek_block){.games = 100, .max_turns = (uint64_t)length + 2});
        cr_expect(tally.unfinished == 100 && tally.outcomes[DRAW] == 0 && tally.measure_count == 0);
    }
}

Test(play, the_cap_cuts_off_each_game_by_its_own_turns) {
    const ek_chain *chain = toy_chain(toy_setup(cherries()), RANDOM_PLAY);
    const ek_measure_figures *turns = measure_named(toy_figures(chain, EK_SOLVE_DISTRIBUTIONS), EK_TURNS);
    double beyond = 1;
    for (const ek_point *point = turns->points; point->value <= 12; point++) beyond -= point->probability;
    play(chain, (ek_block){.seed = 5, .games = 250000, .max_turns = 12});
    expect_near((double)tally.unfinished / 250000, beyond, 5 * 0.001);
    cr_expect_eq(ek_tally_find(&tally, EK_TURNS)->max, 12);
}

Test(play, small_blocks_do_not_favour_short_games) {
    const ek_chain *chain = toy_chain(toy_setup(cherries()), RANDOM_PLAY);
    ek_error error;
    bool played = true;
    for (uint64_t first = 0, games = 1; first < 100000; first += games, games = games % 70 + 1)
        played &= ek_chain_play(chain, &(ek_block){9, first, games, 10000, false}, &tally, &direct_budget, &error);
    cr_assert(played);
    expect_tally_to_match(&tally, toy_figures(chain, EK_SOLVE_DISTRIBUTIONS));
}

static uint64_t total_turns(const ek_chain *chain, uint64_t seed, uint64_t first_game) {
    play(chain, (ek_block){seed, first_game, 10000, 10000, false});
    return (uint64_t)ek_tally_find(&tally, EK_TURNS)->sum;
}

Test(play, a_block_repeats_and_differs_from_its_neighbours) {
    const ek_chain *chain = toy_chain(toy_setup(cherries()), RANDOM_PLAY);
    uint64_t turns = total_turns(chain, 1, 0);
    cr_expect(total_turns(chain, 1, 0) == turns && total_turns(chain, 2, 0) != turns &&
              total_turns(chain, 1, 10000) != turns);
}

static int roll_for_score(toy_instance *instance) {
    int score = toy_roll(instance, *(const int *)instance->data);
    if (score == 0) return TOY_PLAYING;
    toy_measure(instance, "score", score);
    return score % 2 == 0 ? FIRST : SECOND;
}

Test(play, vector_instructions_change_no_game) {
    static const int faces[] = {3, 13, 41, 1500};
    for (size_t i = 0; i < EK_COUNT(faces); i++) {
        const ek_chain *chain = toy_chain(toy_setup((toy){.turn = roll_for_score, .data = &faces[i]}), RANDOM_PLAY);
        ek_int128 scores[2], turns[2];
        for (size_t simd = 0; simd < 2; simd++) {
            play(chain, (ek_block){.seed = i, .games = 20000, .max_turns = 3, .simd = simd});
            scores[simd] = ek_tally_find(&tally, "score")->sum;
            turns[simd] = ek_tally_find(&tally, EK_TURNS)->sum;
        }
        cr_expect(scores[0] == scores[1] && turns[0] == turns[1], "with %d faces", faces[i]);
    }
}

static int hardly_ever_end(toy_instance *instance) { return toy_happens(instance, 1, INT64_MAX) ? FIRST : TOY_PLAYING; }

Test(play, blocks_are_smaller_where_games_are_longer) {
    const ek_chain *chain = toy_chain(toy_setup((toy){.turn = hardly_ever_end}), RANDOM_PLAY);
    cr_expect_eq(ek_chain_block_games(chain, 1000000), 1);
    cr_expect_gt(ek_chain_block_games(chain, 100), 1000);
    cr_expect_gt(ek_chain_block_games(toy_chain(toy_setup(craps()), RANDOM_PLAY), 1000000), 10000);
}
