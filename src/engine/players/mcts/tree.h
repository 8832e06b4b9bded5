/* The tree of one Monte Carlo search, walked by UCB1. It holds only decisions. The dice rolled between two of them are
 * folded into a hash, which finds the next decision, so a turn of a thousand rolls costs no more memory than a turn of
 * none. A playout adds at most one decision and one branch, which bounds the memory in advance. */
#ifndef EK_ENGINE_MCTS_TREE_H
#define EK_ENGINE_MCTS_TREE_H

#include "base/budget.h"
#include "base/random.h"

/* All zeros, with an open account, is an empty tree. */
typedef struct {
    ek_account account;
    size_t capacity; /* in playouts */
    struct ek_tree_decision *decisions;
    struct ek_tree_branch *branches;
    uint32_t *slots; /* open addressing, from a key to its decision */
    size_t slot_mask;
    uint32_t decision_count, branch_count;
    double reward_range; /* from the least to the greatest, which scales exploration; the caller keeps it */

    /* The playout in hand. */
    bool inside;          /* it has not yet added its branch */
    uint32_t last_branch; /* the last that it took */
    uint64_t dice;        /* a hash of the rolls since then */
    size_t compared;      /* branches, as a measure of work */
} ek_tree;

/* Empties the tree, and makes room for this many playouts. */
bool ek_tree_clear(ek_tree *tree, size_t playouts, ek_error *error);
void ek_tree_free(ek_tree *tree);

/* A playout starts at the root, tells of its rolls and asks for its choices while `inside` holds, and then gives each
 * side's reward. */
void ek_tree_start(ek_tree *tree);
void ek_tree_note_roll(ek_tree *tree, uint64_t result);
size_t ek_tree_choose(ek_tree *tree, size_t side, size_t options, ek_random *random); /* of at least two */
void ek_tree_reward(ek_tree *tree, const double *rewards);

/* The root's most rewarded option, counting from the least reward that its side can get. False unless the root is a
 * choice among `options`. */
bool ek_tree_favourite(const ek_tree *tree, size_t options, double least_reward, size_t *pick);

#endif
