#include "engine/players/mcts/tree.h"

#include <math.h>
#include <string.h>

#include "base/value/flat.h"

/* Near UCB1's 1/sqrt(2) for rewards that range over 1. */
#define EXPLORATION 0.7

enum { NONE, ROOT }; /* index 0 of both arrays is left unused */

typedef struct ek_tree_decision {
    uint64_t key;
    size_t side, options;
    size_t untried, stride; /* the next option to try, and the step that visits all of them in a random order */
    uint32_t parent;        /* the branch that leads here */
    uint32_t first_branch, branch_count, visits;
} decision;

typedef struct ek_tree_branch {
    float mean, doubt; /* the side's reward, and 1 / sqrt(visits) */
    uint32_t next, owner;
    uint32_t visits;
    double total; /* of the rewards */
    size_t option;
} branch;

/* A power of two that leaves the slots at most half full. */
static size_t slots_for(size_t playouts) {
    size_t slots = 2;
    while (slots < 2 * playouts) slots *= 2;
    return slots;
}

static size_t bytes_for(size_t playouts) {
    return (playouts + 1) * (sizeof(decision) + sizeof(branch)) + slots_for(playouts) * sizeof(uint32_t);
}

void ek_tree_free(ek_tree *tree) {
    ek_account_free(&tree->account, tree->decisions, bytes_for(tree->capacity));
    tree->decisions = NULL;
    tree->capacity = 0;
}

bool ek_tree_clear(ek_tree *tree, size_t playouts, ek_error *error) {
    if (playouts > tree->capacity) {
        ek_tree_free(tree);
        tree->decisions = ek_account_alloc(&tree->account, 1, bytes_for(playouts), error);
        if (tree->decisions == NULL) return false;
        tree->capacity = playouts;
        tree->branches = (branch *)(tree->decisions + playouts + 1);
        tree->slots = (uint32_t *)(tree->branches + playouts + 1);
    }
    tree->slot_mask = slots_for(playouts) - 1;
    memset(tree->slots, 0, (tree->slot_mask + 1) * sizeof *tree->slots);
    tree->decision_count = tree->branch_count = 0;
    return true;
}

void ek_tree_start(ek_tree *tree) {
    tree->inside = true;
    tree->last_branch = NONE;
    tree->dice = 0;
    tree->compared = 0;
}

void ek_tree_note_roll(ek_tree *tree, uint64_t result) { tree->dice = ek_hash_word(tree->dice, result); }

static size_t common_divisor(size_t a, size_t b) {
    while (b != 0) {
        size_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static uint32_t find_or_add_decision(ek_tree *tree, size_t side, size_t options, ek_random *random) {
    uint64_t key = ek_hash_word(tree->dice, tree->last_branch);
    size_t slot = key & tree->slot_mask;
    for (; tree->slots[slot] != NONE; slot = (slot + 1) & tree->slot_mask) {
        const decision *known = &tree->decisions[tree->slots[slot]];
        if (known->key == key && known->parent == tree->last_branch && known->side == side && known->options == options)
            return tree->slots[slot];
    }
    size_t stride = 1 + ek_random_below(random, options - 1);
    while (common_divisor(options, stride) != 1) stride++;
    tree->decisions[++tree->decision_count] = (decision){.key = key,
                                                         .side = side,
                                                         .options = options,
                                                         .untried = ek_random_below(random, options),
                                                         .stride = stride,
                                                         .parent = tree->last_branch};
    return tree->slots[slot] = tree->decision_count;
}

static uint32_t add_branch(ek_tree *tree, uint32_t owner) {
    decision *at = &tree->decisions[owner];
    tree->branches[++tree->branch_count] = (branch){.next = at->first_branch, .owner = owner, .option = at->untried};
    at->untried = (at->untried + at->stride) % at->options;
    at->branch_count++;
    return at->first_branch = tree->branch_count;
}

/* Straight lines between the powers of two. That is close enough, and unlike libm's it is the same everywhere. Square
 * roots are safe: IEEE 754 fixes their rounding. */
static double rough_logarithm(uint32_t number) {
    int whole = 31 - __builtin_clz(number);
    return 0.693 * (whole - 1 + (double)number / (double)(UINT64_C(1) << whole));
}

static uint32_t most_promising_branch(ek_tree *tree, const decision *at) {
    float weight = (float)(EXPLORATION * sqrt(rough_logarithm(at->visits)) * tree->reward_range);
    float best_score = -INFINITY;
    uint32_t best = NONE;
    for (uint32_t index = at->first_branch; index != NONE; index = tree->branches[index].next) {
        float score = tree->branches[index].mean + weight * tree->branches[index].doubt;
        if (score > best_score) {
            best_score = score;
            best = index;
        }
    }
    tree->compared += at->branch_count;
    return best;
}

size_t ek_tree_choose(ek_tree *tree, size_t side, size_t options, ek_random *random) {
    uint32_t index = find_or_add_decision(tree, side, options, random);
    const decision *at = &tree->decisions[index];
    tree->inside = at->branch_count == options;
    tree->last_branch = tree->inside ? most_promising_branch(tree, at) : add_branch(tree, index);
    tree->dice = 0;
    return tree->branches[tree->last_branch].option;
}

void ek_tree_reward(ek_tree *tree, const double *rewards) {
    for (uint32_t index = tree->last_branch; index != NONE;) {
        branch *taken = &tree->branches[index];
        decision *owner = &tree->decisions[taken->owner];
        owner->visits++;
        taken->visits++;
        taken->total += rewards[owner->side];
        taken->mean = (float)taken->total / (float)taken->visits;
        taken->doubt = 1 / sqrtf((float)taken->visits);
        index = owner->parent;
    }
}

/* The total reward weighs how often an option was tried with how well it did. */
static double gain_of(const branch *tried, double least_reward) { return tried->total - least_reward * tried->visits; }

bool ek_tree_favourite(const ek_tree *tree, size_t options, double least_reward, size_t *pick) {
    if (tree->decision_count == 0 || tree->decisions[ROOT].options != options) return false;
    const branch *best = &tree->branches[tree->decisions[ROOT].first_branch];
    for (uint32_t index = best->next; index != NONE; index = tree->branches[index].next)
        if (gain_of(&tree->branches[index], least_reward) > gain_of(best, least_reward)) best = &tree->branches[index];
    *pick = best->option;
    return true;
}
