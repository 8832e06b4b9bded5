/* For a game without chance that has a tree search and proofs of its own, which reach further than the state graph. */
#ifndef EK_PROVER_H
#define EK_PROVER_H

#include "engine/proof.h"

typedef struct ek_expert ek_expert; /* plays `best` by the game's own search; threads share it */

typedef struct ek_prover {
    /* Whether the lineup has a certain outcome that `prove` is the way to find. */
    bool (*proves)(const ek_setup *setup, const ek_lineup *lineup);
    /* Past `budget->limits.nodes` it fails with EK_BEYOND_LIMIT. The proof's pointers live in `arena`. */
    bool (*prove)(const ek_setup *setup, const ek_lineup *lineup, ek_proof_options options, ek_arena *arena,
                  ek_proof *proof, const ek_budget *budget, ek_error *error);

    /* The outcome under best play where a proof is at hand: by symmetry, or by a search of a fixed number of nodes.
     * Every report asks, so it is quick; `thorough`, for tune, allows about a second. `*known` says whether there is
     * one, the same on every machine. Fills only `outcome` and `reason`. */
    bool (*known_result)(const ek_setup *setup, bool thorough, ek_arena *arena, bool *known, ek_proof *proof,
                         const ek_budget *budget, ek_error *error);

    /* Adds `summary`, `strategies` and `rejected` to `reply`. */
    bool (*symmetry)(const ek_setup *setup, ek_arena *arena, ek_value *reply, const ek_budget *budget, ek_error *error);

    /* Whether live play takes this lineup's `best` and `worst` moves from an expert rather than the state graph. */
    bool (*has_expert)(const ek_setup *setup, const ek_lineup *lineup);
    /* Borrows `setup` and `lineup`, and `budget` for this call only. */
    ek_expert *(*open_expert)(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget, ek_error *error);
    /* Called from within the instance's `choose`. The pick depends on the position alone. */
    bool (*expert_pick)(ek_expert *expert, ek_instance *instance, size_t side, size_t *pick, const ek_budget *budget,
                        ek_error *error);
    void (*close_expert)(ek_expert *expert);
} ek_prover;

#endif
