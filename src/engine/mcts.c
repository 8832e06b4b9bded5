/* UCT, with the search as the game's oracle: each playout loads the state, repeats the answers given so far in the
 * turn, walks down the tree, adds one branch and plays on at random.
 *
 * The tree holds only decisions. The dice rolled between two of them are folded into a hash, which finds the next
 * decision, so a turn of a thousand rolls costs no more memory than a turn of none. Every side plays for itself. */
#include "evenkeel/mcts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Near UCB1's 1/sqrt(2) for rewards from 0 to 1. */
#define EXPLORATION 0.7

enum {
    NONE = 0,              /* index 0 of both arrays is left unused */
    SHORTEST_HORIZON = 16, /* turns */
    WASTE_A_PLAYOUT = 64,  /* turns */
    STEPS_A_CHECK = 64,    /* a step is one turn, or about as much other work */
    STEPS_A_PLAYOUT = 8,
    CHECKS_A_PACE = 64
};

typedef struct {
    uint64_t key;
    size_t side, options;
    size_t untried, stride; /* the next option to try, and the step that visits all of them in a random order */
    uint32_t parent;        /* the branch that leads here */
    uint32_t first_branch, branch_count, visits;
} decision;

typedef struct {
    float mean, doubt; /* the side's reward, and 1 / sqrt(visits) */
    uint32_t next, owner;
    uint32_t visits, half_points;
    size_t option;
} branch;

struct ek_mcts {
    ek_oracle oracle;
    const ek_setup *setup;
    const ek_budget *budget;
    ek_table *table;
    ek_account account;

    /* A playout adds at most one decision and one branch, so `capacity` playouts always fit. */
    size_t capacity;
    decision *decisions;
    branch *branches;
    uint32_t *slots; /* open addressing, from a key to its decision */

    /* The search in hand. */
    const ek_mcts_question *question;
    ek_random *random;
    uint32_t decision_count, branch_count;
    size_t slot_mask;
    uint64_t horizon, longest_game, wasted_turns;
    unsigned played, steps, checks;
    unsigned timed_from; /* the playout at which `timed_since` was read */
    double timed_since;

    /* The playout in hand. */
    size_t repeated; /* answers of the moment given so far */
    uint64_t dice;   /* a hash of the rolls since `last_branch` */
    uint32_t last_branch;
    bool in_tree;
};

enum { ROOT = 1 };
#define NOBODY SIZE_MAX

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 32;
}

/* Straight lines between the powers of two. That is close enough, and unlike libm's it is the same everywhere. */
static double rough_logarithm(uint32_t number) {
    int whole = 31 - __builtin_clz(number);
    return 0.693 * (whole - 1 + (double)number / (double)(UINT64_C(1) << whole));
}

static size_t common_divisor(size_t a, size_t b) {
    while (b != 0) {
        size_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static uint32_t find_or_add_decision(ek_mcts *mcts, size_t side, size_t options) {
    uint64_t key = mix(mcts->dice, mcts->last_branch);
    size_t slot = key & mcts->slot_mask;
    for (; mcts->slots[slot] != NONE; slot = (slot + 1) & mcts->slot_mask) {
        const decision *known = &mcts->decisions[mcts->slots[slot]];
        if (known->key == key && known->parent == mcts->last_branch && known->side == side && known->options == options)
            return mcts->slots[slot];
    }
    size_t stride = 1 + ek_random_below(mcts->random, options - 1);
    while (common_divisor(options, stride) != 1) stride++;
    mcts->decisions[++mcts->decision_count] = (decision){.key = key,
                                                         .side = side,
                                                         .options = options,
                                                         .untried = ek_random_below(mcts->random, options),
                                                         .stride = stride,
                                                         .parent = mcts->last_branch};
    return mcts->slots[slot] = mcts->decision_count;
}

static uint32_t add_branch(ek_mcts *mcts, uint32_t owner) {
    decision *at = &mcts->decisions[owner];
    mcts->branches[++mcts->branch_count] = (branch){.next = at->first_branch, .owner = owner, .option = at->untried};
    at->untried = (at->untried + at->stride) % at->options;
    at->branch_count++;
    return at->first_branch = mcts->branch_count;
}

static uint32_t most_promising_branch(ek_mcts *mcts, const decision *at) {
    float weight = (float)(EXPLORATION * sqrt(rough_logarithm(at->visits)));
    float best_score = -1;
    uint32_t best = NONE;
    for (uint32_t index = at->first_branch; index != NONE; index = mcts->branches[index].next) {
        float score = mcts->branches[index].mean + weight * mcts->branches[index].doubt;
        if (score > best_score) {
            best_score = score;
            best = index;
        }
    }
    mcts->steps += at->branch_count / 1024;
    return best;
}

static bool repeating(const ek_mcts *mcts) { return mcts->repeated < mcts->question->moment.answer_count; }
static ek_answer repeat(ek_mcts *mcts) { return mcts->question->moment.answers[mcts->repeated++]; }

static ek_answer note_roll(ek_mcts *mcts, uint64_t result) {
    if (mcts->in_tree) mcts->dice = mix(mcts->dice, result);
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

static ek_answer answer_choice(ek_oracle *oracle, size_t side, size_t options) {
    ek_mcts *mcts = (ek_mcts *)oracle;
    if (repeating(mcts)) return repeat(mcts);
    if (options == 1) return 0;
    if (!mcts->in_tree) return (ek_answer)ek_random_below(mcts->random, options);
    uint32_t index = find_or_add_decision(mcts, side, options);
    const decision *at = &mcts->decisions[index];
    mcts->in_tree = at->branch_count == options;
    mcts->last_branch = mcts->in_tree ? most_promising_branch(mcts, at) : add_branch(mcts, index);
    mcts->dice = 0;
    return (ek_answer)mcts->branches[mcts->last_branch].option;
}

/* The aim of `best`: with two sides one's own chance less the other's, and otherwise one's own chance alone. */
static uint32_t half_points(const ek_setup *setup, size_t side, size_t outcome) {
    if (outcome == side) return 2;
    return setup->side_count == 2 && outcome >= 2;
}

static void credit_path(ek_mcts *mcts, size_t outcome) {
    for (uint32_t index = mcts->last_branch; index != NONE;) {
        branch *taken = &mcts->branches[index];
        decision *owner = &mcts->decisions[taken->owner];
        owner->visits++;
        taken->visits++;
        taken->half_points += half_points(mcts->setup, owner->side, outcome);
        taken->mean = (float)taken->half_points / (float)(2 * taken->visits);
        taken->doubt = 1 / sqrtf((float)taken->visits);
        index = owner->parent;
    }
}

/* How long the game will last is unknown, so the pace is judged as if this search were all that the unit had left. */
static bool check_pace(ek_mcts *mcts, ek_error *error) {
    if (mcts->checks == CHECKS_A_PACE) {
        mcts->timed_since = ek_thread_seconds();
        mcts->timed_from = mcts->played;
    }
    ek_budget alone = *mcts->budget;
    alone.started_cpu = mcts->timed_since;
    double done = (double)(mcts->played - mcts->timed_from + 1) / (mcts->question->playouts - mcts->timed_from);
    return ek_budget_pace(&alone, done, error);
}

static bool spend(ek_mcts *mcts, unsigned steps, ek_error *error) {
    mcts->steps += steps;
    if (mcts->steps < STEPS_A_CHECK) return true;
    mcts->steps = 0;
    /* While the horizon shrinks the playouts get quicker, so their pace says nothing. */
    bool steady = mcts->horizon == mcts->question->turns_left && mcts->longest_game > 0;
    if (steady && ++mcts->checks % CHECKS_A_PACE == 0) return check_pace(mcts, error);
    return ek_budget_check(mcts->budget, error);
}

/* A game that may never end would spend every playout's whole allowance of turns. So once those that were cut
 * off have cost as much as a usual search, each halves the horizon, down to twice the longest game seen to end. */
static void shorten_horizon(ek_mcts *mcts) {
    mcts->wasted_turns += mcts->horizon;
    if (mcts->wasted_turns <= (uint64_t)WASTE_A_PLAYOUT * mcts->question->playouts) return;
    uint64_t shortest = 2 * mcts->longest_game + SHORTEST_HORIZON;
    if (mcts->horizon > shortest) mcts->horizon = mcts->horizon / 2 > shortest ? mcts->horizon / 2 : shortest;
}

static void note_game_length(ek_mcts *mcts, uint64_t turns) {
    if (turns < mcts->longest_game) return;
    mcts->longest_game = turns + 1;
    uint64_t wanted = 2 * mcts->longest_game + SHORTEST_HORIZON, allowed = mcts->question->turns_left;
    if (mcts->horizon < wanted) mcts->horizon = wanted < allowed ? wanted : allowed;
}

/* Plays from the start of the moment's turn to the end of the question's own turn, or of `begin`. */
static ek_step return_to_moment(ek_mcts *mcts, ek_ending *ending, ek_error *error) {
    const ek_game *game = mcts->setup->game;
    const ek_moment *moment = &mcts->question->moment;
    mcts->repeated = 0;
    mcts->dice = 0;
    mcts->last_branch = NONE;
    mcts->in_tree = true;
    if (moment->in_begin) return game->begin(mcts->table, &mcts->oracle, ending, error);
    if (!game->load(mcts->table, moment->state, moment->state_size, error)) return EK_STEP_FAILED;
    return game->turn(mcts->table, &mcts->oracle, ending, error);
}

static bool play_out(ek_mcts *mcts, size_t *outcome, ek_error *error) {
    const ek_game *game = mcts->setup->game;
    ek_ending ending;
    ek_step step = return_to_moment(mcts, &ending, error);
    uint64_t turns = mcts->question->moment.in_begin ? 0 : 1;
    for (; step == EK_STEP_PLAYING && turns < mcts->horizon; turns++) {
        if (!mcts->in_tree && game->playout != NULL) {
            uint64_t more = 0;
            *outcome = game->playout(mcts->table, mcts->random, &more);
            if (turns + more > mcts->question->turns_left) *outcome = NOBODY;
            note_game_length(mcts, turns + more);
            return true;
        }
        if (!spend(mcts, 1, error)) return false;
        step = game->turn(mcts->table, &mcts->oracle, &ending, error);
    }
    if (step == EK_STEP_FAILED) return false;
    *outcome = step == EK_STEP_ENDED ? ending.outcome : NOBODY;
    if (step == EK_STEP_ENDED) {
        note_game_length(mcts, turns);
    } else {
        shorten_horizon(mcts);
    }
    return true;
}

/* A power of two that leaves the slots at most half full. */
static size_t slots_for(size_t playouts) {
    size_t slots = 2;
    while (slots < 2 * playouts) slots *= 2;
    return slots;
}

static size_t tree_bytes(size_t playouts) {
    return playouts == 0
               ? 0
               : (playouts + 1) * (sizeof(decision) + sizeof(branch)) + slots_for(playouts) * sizeof(uint32_t);
}

static void free_tree(ek_mcts *mcts) {
    ek_account_free(&mcts->account, mcts->decisions, tree_bytes(mcts->capacity));
    mcts->decisions = NULL;
    mcts->capacity = 0;
}

static bool clear_tree(ek_mcts *mcts, size_t playouts, ek_error *error) {
    if (playouts > mcts->capacity) {
        free_tree(mcts);
        mcts->decisions = ek_account_alloc(&mcts->account, 1, tree_bytes(playouts), error);
        if (mcts->decisions == NULL) return false;
        mcts->capacity = playouts;
        mcts->branches = (branch *)(mcts->decisions + playouts + 1);
        mcts->slots = (uint32_t *)(mcts->branches + playouts + 1);
    }
    mcts->slot_mask = slots_for(playouts) - 1;
    memset(mcts->slots, 0, (mcts->slot_mask + 1) * sizeof *mcts->slots);
    mcts->decision_count = mcts->branch_count = 0;
    return true;
}

/* The most points, which weighs how often an option was tried with how well it did. */
static size_t favourite_option(const ek_mcts *mcts) {
    const branch *best = &mcts->branches[mcts->decisions[ROOT].first_branch];
    for (uint32_t index = best->next; index != NONE; index = mcts->branches[index].next) {
        if (mcts->branches[index].half_points > best->half_points) best = &mcts->branches[index];
    }
    return best->option;
}

bool ek_mcts_pick(ek_mcts *mcts, const ek_mcts_question *question, ek_random *random, size_t *pick, ek_error *error) {
    *pick = 0;
    if (question->options == 1) return true;
    if (!clear_tree(mcts, question->playouts, error)) return false;
    mcts->question = question;
    mcts->random = random;
    mcts->horizon = question->turns_left;
    mcts->longest_game = mcts->wasted_turns = 0;
    mcts->checks = 0;
    for (mcts->played = 0; mcts->played < question->playouts; mcts->played++) {
        size_t outcome;
        if (!spend(mcts, STEPS_A_PLAYOUT, error) || !play_out(mcts, &outcome, error)) return false;
        credit_path(mcts, outcome);
    }
    if (mcts->decision_count == 0 || mcts->decisions[ROOT].options != question->options)
        return ek_fail(error, EK_INTERNAL, NULL, "The game did not ask the same question when its turn was repeated.");
    *pick = favourite_option(mcts);
    return true;
}

ek_mcts *ek_mcts_new(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget, ek_error *error) {
    ek_mcts *mcts = malloc(sizeof *mcts);
    if (mcts == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *mcts = (ek_mcts){.oracle = {.roll = answer_roll, .spin = answer_spin, .choose = answer_choice},
                      .setup = setup,
                      .budget = budget,
                      .table = setup->game->open_table(setup, lineup, budget, error),
                      .account = ek_account_open(budget, budget->limits.solve_bytes, "A search by mcts")};
    if (mcts->table != NULL) return mcts;
    free(mcts);
    return NULL;
}

void ek_mcts_free(ek_mcts *mcts) {
    if (mcts == NULL) return;
    mcts->setup->game->close_table(mcts->table);
    free_tree(mcts);
    ek_account_close(&mcts->account);
    free(mcts);
}
