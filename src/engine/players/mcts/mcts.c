/* The search is the game's oracle: each playout loads the state, repeats the answers given so far in the turn, walks
 * down the tree, adds one branch and plays on at random. Every side plays for its own reward. */
#include "engine/players/mcts/mcts.h"

#include <stdlib.h>

#include "engine/handful/handful.h"
#include "engine/players/mcts/rewards.h"
#include "engine/players/mcts/tree.h"

enum {
    SHORTEST_HORIZON = 16,  /* turns */
    WASTE_PER_PLAYOUT = 64, /* turns */
    STEPS_PER_CHECK = 64,   /* a step is one turn, or about as much other work */
    STEPS_PER_PLAYOUT = 8,
    BRANCHES_PER_STEP = 1024,
    CHECKS_PER_PACE = 64,
    BLIND_SEARCHES_JUDGED = 8
};

struct ek_mcts {
    ek_oracle oracle;
    const ek_setup *setup;
    const ek_budget *budget;
    ek_instance *instance;
    ek_tree tree;
    ek_rewards rewards;

    /* The search in hand. */
    const ek_mcts_question *question;
    ek_random *random;
    size_t repeated; /* answers of the moment that this playout has given */
    uint64_t horizon, wasted_turns;
    uint64_t longest_game; /* in turns, plus one; 0 until a playout has ended */
    unsigned played;

    /* For the budget alone: none of this affects a pick. */
    bool may_speed_up; /* the game was still being compiled when this search began */
    size_t steps;
    unsigned checks, timed_from;
    double timed_since; /* CPU time at playout `timed_from` */
    struct {
        unsigned searches; /* in a row, within one game, in which no playout ended */
        uint64_t first_turns_left, last_turns_left;
        double since;
    } blind;
};

static bool repeating(const ek_mcts *mcts) { return mcts->repeated < mcts->question->moment.answer_count; }
static ek_answer repeat(ek_mcts *mcts) { return mcts->question->moment.answers[mcts->repeated++]; }

static ek_answer note_roll(ek_mcts *mcts, uint64_t result) {
    if (mcts->tree.inside) ek_tree_note_roll(&mcts->tree, result);
    return (ek_answer)result;
}

static ek_answer answer_roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    ek_mcts *mcts = (ek_mcts *)oracle;
    return repeating(mcts) ? repeat(mcts) : note_roll(mcts, ek_random_below(mcts->random, faces));
}

static ek_answer answer_spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    (void)stream;
    ek_mcts *mcts = (ek_mcts *)oracle;
    return repeating(mcts) ? repeat(mcts) : note_roll(mcts, ek_random_weighted(mcts->random, weights, count));
}

static bool answer_handful(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    (void)stream;
    ek_mcts *mcts = (ek_mcts *)oracle;
    bool repeats = repeating(mcts);
    if (!repeats) ek_handful_draw(handful, mcts->random, result);
    for (size_t i = 0; i < ek_handful_width(handful); i++)
        result[i] = repeats ? repeat(mcts) : note_roll(mcts, (uint64_t)result[i]);
    return true;
}

static ek_count_result count(ek_oracle *oracle, const ek_symbol *name, int64_t amount) {
    return ek_counters_add(&((ek_mcts *)oracle)->rewards.counters, name, amount);
}

static ek_answer answer_choice(ek_oracle *oracle, const ek_decision *decision) {
    size_t side = decision->side, options = decision->option_count;
    ek_mcts *mcts = (ek_mcts *)oracle;
    if (repeating(mcts)) return repeat(mcts);
    if (options == 1) return 0;
    return (ek_answer)(mcts->tree.inside ? ek_tree_choose(&mcts->tree, side, options, mcts->random)
                                         : ek_random_below(mcts->random, options));
}

/* As ek_budget_pace, for a part of a unit that began at `since` on ek_thread_seconds, and as if the unit had no other.
 */
static bool check_pace(const ek_budget *budget, double since, double done, ek_error *error) {
    ek_budget alone = *budget;
    alone.started_cpu = since;
    return ek_budget_pace(&alone, done, error);
}

/* How long the game will last is unknown, so the pace is judged as if this search were all that the unit had left. */
static bool check_search_pace(ek_mcts *mcts, ek_error *error) {
    if (mcts->checks == CHECKS_PER_PACE) {
        mcts->timed_since = ek_thread_seconds();
        mcts->timed_from = mcts->played;
    }
    double done = (double)(mcts->played - mcts->timed_from + 1) / (mcts->question->playouts - mcts->timed_from);
    return check_pace(mcts->budget, mcts->timed_since, done, error);
}

static bool spend(ek_mcts *mcts, size_t steps, ek_error *error) {
    mcts->steps += steps;
    if (mcts->steps < STEPS_PER_CHECK) return true;
    mcts->steps = 0;
    /* While the horizon shrinks the playouts get quicker, so their pace says nothing. */
    bool steady = !mcts->may_speed_up && mcts->horizon == mcts->question->turns_left && mcts->longest_game > 0;
    if (steady && ++mcts->checks % CHECKS_PER_PACE == 0) return check_search_pace(mcts, error);
    return ek_budget_check(mcts->budget, error);
}

/* Where search after search sees no end, the game will run to its cap on turns, and its pace can be judged by that. The
 * playouts shorten as the cap nears, so the work that is left goes at least with the square of the turns left. */
static bool check_blind_pace(ek_mcts *mcts, ek_error *error) {
    uint64_t turns_left = mcts->question->turns_left;
    if (mcts->longest_game > 0 || mcts->may_speed_up || turns_left > mcts->blind.last_turns_left)
        mcts->blind.searches = 0;
    mcts->blind.last_turns_left = turns_left;
    if (mcts->longest_game > 0) return true;
    if (mcts->blind.searches++ == 0) {
        mcts->blind.first_turns_left = turns_left;
        mcts->blind.since = ek_thread_seconds();
    }
    if (mcts->blind.searches < BLIND_SEARCHES_JUDGED) return true;
    double left = (double)(turns_left - 1) / (double)mcts->blind.first_turns_left;
    return check_pace(mcts->budget, mcts->blind.since, 1 - left * left, error);
}

static uint64_t horizon_needed(const ek_mcts *mcts) {
    uint64_t wanted = 2 * mcts->longest_game + SHORTEST_HORIZON;
    return wanted < mcts->question->turns_left ? wanted : mcts->question->turns_left;
}

/* A game that may never end would spend every playout's whole allowance of turns. So once those that were cut off have
 * cost as much as a usual search, each halves the horizon, down to twice the longest game seen to end. */
static void note_cut_off(ek_mcts *mcts) {
    mcts->wasted_turns += mcts->horizon;
    if (mcts->wasted_turns <= (uint64_t)WASTE_PER_PLAYOUT * mcts->question->playouts) return;
    mcts->horizon = mcts->horizon / 2 > horizon_needed(mcts) ? mcts->horizon / 2 : horizon_needed(mcts);
}

static void note_game_length(ek_mcts *mcts, uint64_t turns) {
    if (turns >= mcts->longest_game) mcts->longest_game = turns + 1;
    if (mcts->horizon < horizon_needed(mcts)) mcts->horizon = horizon_needed(mcts);
}

/* Plays the turn that the question is in, or `begin`, from its start to its end. */
static ek_step return_to_moment(ek_mcts *mcts, ek_ending *ending, ek_error *error) {
    const ek_moment *moment = &mcts->question->moment;
    mcts->repeated = 0;
    ek_tree_start(&mcts->tree);
    return ek_play_from(mcts->instance, moment->in_begin, moment->state, moment->state_size, &mcts->oracle, ending,
                        error);
}

static void reward(ek_mcts *mcts, const ek_ending *ending, uint64_t turns) {
    double rewards[EK_MAX_SIDES];
    ek_rewards_score(&mcts->rewards, ending, turns, rewards);
    mcts->tree.reward_range = mcts->rewards.greatest - mcts->rewards.least;
    ek_tree_reward(&mcts->tree, rewards);
}

static bool play_out(ek_mcts *mcts, ek_error *error) {
    const ek_game *game = mcts->setup->game;
    ek_ending ending;
    ek_step step = return_to_moment(mcts, &ending, error);
    uint64_t turns = mcts->question->moment.in_begin ? 0 : 1;
    while (step == EK_STEP_PLAYING && turns < mcts->horizon) {
        uint64_t more = 1;
        if (!spend(mcts, 1, error)) return false;
        if (mcts->tree.inside || game->playout == NULL || mcts->rewards.objective.measure != NULL) {
            step = game->turn(mcts->instance, &mcts->oracle, &ending, error);
        } else {
            ending.outcome = game->playout(mcts->instance, mcts->random, &more);
            step = EK_STEP_ENDED;
        }
        turns += more;
    }
    if (step == EK_STEP_FAILED) return false;
    reward(mcts, step == EK_STEP_ENDED && turns <= mcts->question->turns_left ? &ending : NULL, turns);
    if (step == EK_STEP_ENDED) {
        note_game_length(mcts, turns);
    } else {
        note_cut_off(mcts);
    }
    return true;
}

bool ek_mcts_pick(ek_mcts *mcts, const ek_mcts_question *question, ek_random *random, size_t *pick, ek_error *error) {
    *pick = 0;
    if (question->options == 1) return true;
    if (!ek_tree_clear(&mcts->tree, question->playouts, error)) return false;
    mcts->question = question;
    mcts->random = random;
    mcts->horizon = question->turns_left;
    mcts->longest_game = mcts->wasted_turns = 0;
    mcts->checks = 0;
    mcts->may_speed_up = ek_is_being_compiled(mcts->setup);
    ek_rewards_restart(&mcts->rewards);
    for (mcts->played = 0; mcts->played < question->playouts; mcts->played++) {
        if (!play_out(mcts, error)) return false;
        if (!spend(mcts, STEPS_PER_PLAYOUT + mcts->tree.compared / BRANCHES_PER_STEP, error)) return false;
    }
    if (mcts->rewards.counters.out_of_memory) return ek_fail_memory(error);
    if (!ek_tree_favourite(&mcts->tree, question->options, ek_rewards_floor(&mcts->rewards, question->side), pick))
        return ek_fail(error, EK_INTERNAL, NULL, "The game did not ask the same question when its turn was repeated.");
    return check_blind_pace(mcts, error);
}

ek_mcts *ek_mcts_new(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget, ek_error *error) {
    ek_mcts *mcts = malloc(sizeof *mcts);
    if (mcts == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *mcts = (ek_mcts){.oracle = {.roll = answer_roll,
                                 .spin = answer_spin,
                                 .choose = answer_choice,
                                 .handful = answer_handful,
                                 .count = lineup->objective.measure != NULL ? count : NULL},
                      .rewards = {.objective = lineup->objective, .side_count = setup->side_count},
                      .setup = setup,
                      .budget = budget,
                      .instance = setup->game->open_instance(setup, lineup, budget, error),
                      .tree = {.account = ek_account_open(budget, budget->limits.solve_bytes, "A search by mcts")}};
    if (mcts->instance != NULL) return mcts;
    free(mcts);
    return NULL;
}

void ek_mcts_free(ek_mcts *mcts) {
    if (mcts == NULL) return;
    mcts->setup->game->close_instance(mcts->instance);
    ek_counters_free(&mcts->rewards.counters);
    ek_tree_free(&mcts->tree);
    free(mcts);
}
