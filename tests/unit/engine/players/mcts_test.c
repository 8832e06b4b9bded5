/* Small games written for the purpose, each of which has one right answer that the search must find. */
#include <criterion/criterion.h>
#include <string.h>

#include "engine/match.h"
#include "engine/players/mcts/mcts.h"
#include "engine/players/mcts/player.h"

enum { GO_ON = -1, STOPPED = -2 };

/* A step of a toy game changes `state`, and gives an outcome or one of the two above. */
typedef int toy_step(ek_oracle *oracle, int *state);

typedef struct {
    ek_setup base;
    toy_step *begin, *turn;
} toy;

typedef struct {
    ek_instance base;
    int state;
} toy_instance;

static uint64_t steps_run;

static ek_step run(ek_instance *instance, toy_step *step, ek_oracle *oracle, ek_ending *ending) {
    steps_run++;
    int result = step == NULL ? GO_ON : step(oracle, &((toy_instance *)instance)->state);
    ending->outcome = (size_t)result;
    ending->measure_count = 0;
    return result == GO_ON ? EK_STEP_PLAYING : result == STOPPED ? EK_STEP_STOPPED : EK_STEP_ENDED;
}

static ek_step begin(ek_instance *instance, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    (void)error;
    ((toy_instance *)instance)->state = 0;
    return run(instance, ((const toy *)instance->setup)->begin, oracle, ending);
}

static ek_step turn(ek_instance *instance, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    (void)error;
    return run(instance, ((const toy *)instance->setup)->turn, oracle, ending);
}

static bool save(ek_instance *instance, ek_bytes *out, ek_error *error) {
    (void)error;
    ek_bytes_add(out, &((toy_instance *)instance)->state, sizeof(int));
    return true;
}

static bool load(ek_instance *instance, const uint8_t *state, size_t size, ek_error *error) {
    (void)error;
    memcpy(&((toy_instance *)instance)->state, state, size);
    return true;
}

static ek_instance *open_instance(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                  ek_error *error) {
    (void)lineup, (void)budget, (void)error;
    toy_instance *instance = calloc(1, sizeof *instance);
    instance->base.setup = setup;
    return &instance->base;
}

static void close_instance(ek_instance *instance) { free(instance); }

static const ek_game toy_game = {.open_instance = open_instance,
                                 .close_instance = close_instance,
                                 .begin = begin,
                                 .turn = turn,
                                 .save = save,
                                 .load = load};

static toy toy_of(size_t sides, toy_step *begin_step, toy_step *turn_step) {
    return (toy){{.game = &toy_game, .side_count = sides}, begin_step, turn_step};
}

static ek_budget budget;
static ek_error error;

static void set_limits(void) { budget.limits = ek_direct_limits; }

TestSuite(mcts, .init = set_limits, .timeout = 120);

static ek_strategy searching(unsigned playouts) {
    return (ek_strategy){.player = &ek_mcts_player, .setting = playouts};
}

/* How many games end in `outcome`, or -1 on a failure. */
static int count(toy game, ek_lineup lineup, uint64_t games, uint64_t max_turns, size_t outcome) {
    ek_tally *tally = calloc(1, sizeof *tally);
    ek_block block = {.seed = 1, .games = games, .max_turns = max_turns};
    bool played =
        ek_match_play_block(&(ek_players){.setup = &game.base, .lineup = &lineup}, &block, tally, &budget, &error);
    int found = played ? (int)tally->outcomes[outcome] : -1;
    ek_tally_free(tally);
    free(tally);
    return found;
}

static int roll(ek_oracle *oracle, uint64_t faces) { return (int)oracle->roll(oracle, EK_STREAM_DICE, faces); }
static int choose(ek_oracle *oracle, size_t side, size_t options) {
    return (int)oracle->choose(oracle, &(ek_decision){.side = side, .option_count = options});
}

/* Take one to three of 14 counters; the last one wins. The state is twice the counters taken, plus the mover. */
static int nim(ek_oracle *oracle, int *state) {
    int side = *state % 2, left = 14 - *state / 2,
        taken = 1 + choose(oracle, (size_t)side, (size_t)(left < 3 ? left : 3));
    *state += 2 * taken + 1 - 2 * side;
    return taken == left ? side : GO_ON;
}

Test(mcts, finds_a_forced_win_against_another_search) {
    cr_expect_eq(count(toy_of(2, NULL, nim), (ek_lineup){.sides = {searching(10000), searching(100)}}, 5, 100, 0), 5);
}

/* Name the die twice over, in two choices after the roll. */
static int call_the_roll(ek_oracle *oracle, int *state) {
    (void)state;
    int die = roll(oracle, 6), high = choose(oracle, 0, 3);
    return 2 * high + choose(oracle, 0, 2) == die ? 0 : 1;
}

Test(mcts, sees_the_rolls_and_choices_made_so_far_in_the_turn) {
    cr_expect_eq(count(toy_of(1, NULL, call_the_roll), (ek_lineup){.sides = {searching(100)}}, 100, 1, 0), 100);
}

Test(mcts, chooses_while_the_game_is_being_set_up) {
    cr_expect_eq(count(toy_of(1, call_the_roll, NULL), (ek_lineup){.sides = {searching(100)}}, 100, 1, 0), 100);
}

static int guess_the_roll(ek_oracle *oracle, int *state) {
    (void)state;
    int guess = choose(oracle, 0, 2);
    return guess == roll(oracle, 2) ? 0 : 1;
}

Test(mcts, never_sees_the_dice_to_come) {
    int wins = count(toy_of(1, NULL, guess_the_roll), (ek_lineup){.sides = {searching(20)}}, 2000, 1, 0);
    cr_expect(wins > 900 && wins < 1100, "%d wins", wins);
}

/* Settle for a 70% spin, or roll a die and name it on the next turn. That is sure to win, but only for a search that
 * keeps the rolls apart. */
static int settle_or_roll(ek_oracle *oracle, int *state) {
    if (*state > 0) return choose(oracle, 0, 3) + 1 == *state ? 0 : 1;
    if (choose(oracle, 0, 2) == 0) return (int)oracle->spin(oracle, EK_STREAM_DICE, (uint64_t[]){7, 3, 0}, 3);
    *state = 1 + roll(oracle, 3);
    return GO_ON;
}

Test(mcts, plans_a_different_choice_for_each_roll) {
    cr_expect_eq(count(toy_of(1, NULL, settle_or_roll), (ek_lineup){.sides = {searching(3000)}}, 40, 5, 0), 40);
}

/* Side 0 has a strategy of its own, which rolls for a number. Side 1 must repeat it. */
static int repeat_after_me(ek_oracle *oracle, int *state) {
    (void)state;
    ek_answer answer = oracle->choose(oracle, &(ek_decision){.side = 0, .option_count = 5});
    if (ek_answer_is_own(answer)) answer = oracle->roll(oracle, EK_STREAM_STRATEGY, 5);
    return choose(oracle, 1, 5) == answer;
}

Test(mcts, follows_a_turn_in_which_an_own_strategy_has_chosen) {
    cr_expect_eq(
        count(toy_of(2, NULL, repeat_after_me), (ek_lineup){.sides = {ek_own_strategy_at(0), searching(50)}}, 50, 1, 1),
        50);
}

/* Side 7 takes an even chance, or leaves side 3 to name any of the eight as the winner but 0 to 2. */
static int kingmaker(ek_oracle *oracle, int *state) {
    (void)state;
    if (choose(oracle, 7, 2) == 0) return roll(oracle, 2) == 0 ? 7 : 0;
    return choose(oracle, 3, 5) == 0 ? 3 : 7;
}

Test(mcts, expects_each_of_eight_sides_to_play_for_itself) {
    ek_lineup lineup = {.sides = {[3] = searching(50), [7] = searching(1000)}};
    cr_expect_eq(count(toy_of(8, NULL, kingmaker), lineup, 50, 1, 3), 0);
}

/* A sure draw, or one chance in four to win. */
static int draw_or_gamble(ek_oracle *oracle, int *state) {
    (void)state;
    return choose(oracle, 0, 2) == 0 ? 3 : roll(oracle, 4) == 0 ? 0 : 1;
}

Test(mcts, values_a_draw_only_between_two_sides) {
    cr_expect_eq(count(toy_of(2, NULL, draw_or_gamble), (ek_lineup){.sides = {searching(500)}}, 50, 1, 3), 50);
    cr_expect_eq(count(toy_of(3, NULL, draw_or_gamble), (ek_lineup){.sides = {searching(500)}}, 50, 1, 3), 0);
}

/* Score 1000 for sure, or roll: a one scores 900 and the rest 1100, which is more on average. A rival then adds or
 * takes 7. */
static int settle_or_gamble(ek_oracle *oracle, int *state) {
    (void)state;
    bool gambles = choose(oracle, 0, 2) == 1, adds = choose(oracle, 1, 2) == 1;
    ek_symbol points = ek_symbol_of("points");
    oracle->count(oracle, &points, (!gambles ? 1000 : roll(oracle, 6) == 0 ? 900 : 1100) + (adds ? 7 : -7));
    return gambles + 2 * adds;
}

Test(mcts, the_first_side_plays_for_a_measure_and_the_second_against_it) {
    ek_lineup lineup = {.sides = {searching(300), searching(3000)}, .objective = {.measure = "points"}};
    cr_expect_geq(count(toy_of(2, NULL, settle_or_gamble), lineup, 20, 1, 1), 19);
    lineup.objective.minimise = true;
    cr_expect_eq(count(toy_of(2, NULL, settle_or_gamble), lineup, 20, 1, 2), 20);
}

static int needle(ek_oracle *oracle, int *state) {
    (void)state;
    int pick = choose(oracle, 0, 80000);
    return pick == EK_STOP ? STOPPED : pick != 54321;
}

Test(mcts, tries_each_of_80000_options_once_before_any_twice) {
    cr_expect_eq(count(toy_of(1, NULL, needle), (ek_lineup){.sides = {searching(80000)}}, 3, 1, 0), 3);
}

/* An even chance now, or a sure win on the tenth turn. */
static int now_or_later(ek_oracle *oracle, int *state) {
    if (*state == 0 && choose(oracle, 0, 2) == 0) return roll(oracle, 2);
    return ++*state == 10 ? 0 : GO_ON;
}

Test(mcts, does_not_count_on_a_win_past_the_cap_on_turns) {
    cr_expect_eq(count(toy_of(1, NULL, now_or_later), (ek_lineup){.sides = {searching(200)}}, 40, 10, 0), 40);
    cr_expect_gt(count(toy_of(1, NULL, now_or_later), (ek_lineup){.sides = {searching(200)}}, 40, 9, 0), 10);
}

static int wander(ek_oracle *oracle, int *state) {
    *state = choose(oracle, 0, 2);
    return *state == EK_STOP ? STOPPED : GO_ON;
}

static bool pick_at_start(ek_mcts *mcts, unsigned playouts, uint64_t seed, size_t *pick) {
    int state = 0;
    ek_mcts_question question = {.moment = {.state = (const uint8_t *)&state, .state_size = sizeof state},
                                 .options = 2,
                                 .playouts = playouts,
                                 .turns_left = 1000000};
    ek_random random = ek_random_stream(seed, EK_STREAM_STRATEGY, 0);
    return ek_mcts_pick(mcts, &question, &random, pick, &error);
}

Test(mcts, spends_little_on_a_game_that_never_ends) {
    toy game = toy_of(1, NULL, wander);
    ek_mcts *mcts = ek_mcts_new(&game.base, &(ek_lineup){0}, &budget, &error);
    size_t pick;
    cr_expect(pick_at_start(mcts, 1000, 1, &pick));
    cr_expect_lt(steps_run, 3000000, "a thousand whole playouts would take 10^9 turns");
    ek_mcts_free(mcts);
}

Test(mcts, an_endless_game_is_refused_by_its_pace) {
    budget.max_seconds = 100;
    budget.deadline = ek_now() + budget.max_seconds;
    cr_expect_eq(count(toy_of(1, NULL, wander), (ek_lineup){.sides = {searching(1000)}}, 1, 1000000, 0), -1);
    cr_expect_not_null(strstr(error.detail, "At its pace"), "%s", error.detail);
}

Test(mcts, a_pick_does_not_depend_on_earlier_ones) {
    toy game = toy_of(1, NULL, guess_the_roll);
    ek_mcts *used = ek_mcts_new(&game.base, &(ek_lineup){0}, &budget, &error);
    for (uint64_t seed = 0; seed < 40; seed++) {
        ek_mcts *fresh = ek_mcts_new(&game.base, &(ek_lineup){0}, &budget, &error);
        size_t one = 0, other = 0;
        cr_assert(pick_at_start(used, 500, 99, &one) && pick_at_start(used, 30, seed, &one));
        cr_assert(pick_at_start(fresh, 30, seed, &other));
        cr_expect_eq(one, other);
        ek_mcts_free(fresh);
    }
    ek_mcts_free(used);
}

Test(mcts, can_be_cancelled_within_a_playout) {
    toy game = toy_of(1, NULL, wander);
    atomic_bool cancelled = true;
    budget.cancelled = &cancelled;
    ek_mcts *mcts = ek_mcts_new(&game.base, &(ek_lineup){0}, &budget, &error);
    size_t pick;
    cr_expect_not(pick_at_start(mcts, 1000, 1, &pick));
    cr_expect(error.code == EK_CANCELLED && steps_run < 1000);
    ek_mcts_free(mcts);
}

Test(mcts, its_tree_counts_against_the_shared_memory) {
    ek_memory memory = {.capacity = EK_MIB};
    budget.memory = &memory;
    cr_expect_eq(count(toy_of(1, NULL, needle), (ek_lineup){.sides = {searching(80000)}}, 1, 1, 0), -1);
    cr_expect_eq(error.code, EK_BEYOND_SERVER);
    cr_expect_geq(count(toy_of(1, NULL, needle), (ek_lineup){.sides = {searching(1000)}}, 1, 1, 0), 0);
    cr_expect_eq(memory.used, 0);
}
