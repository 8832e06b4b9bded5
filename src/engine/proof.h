/* Results that are certain, for two sides and no chance. They reach further than the state graph, and come from a
 * game's own reasoning or from a strategy that copies the opponent. */
#ifndef EK_PROOF_H
#define EK_PROOF_H

#include "engine/game.h"

typedef enum { EK_PROOF_AUTO, EK_PROOF_SEARCH, EK_PROOF_SYMMETRY } ek_proof_method;

typedef struct {
    ek_proof_method method;
    bool explain;
} ek_proof_options;

/* Its pointers live in the arena that it was found with. */
typedef struct {
    size_t outcome;     /* certain under the lineup */
    ek_value *details;  /* an object whose members join the report: winner, proof, best_move, moves */
    const char *reason; /* how it is known, as a clause: "by mirroring each move through the centre" */
    uint64_t nodes;     /* for `meta` */
} ek_proof;

/* How a game reasons about itself; the calls below say what each does. */
typedef struct ek_prover {
    bool (*proves)(const ek_setup *setup, const ek_lineup *lineup);
    bool (*prove)(const ek_setup *setup, const ek_lineup *lineup, ek_proof_options options, ek_arena *arena,
                  ek_proof *proof, const ek_budget *budget, ek_error *error);
    /* The outcome under best play, which may be a draw. `*known` says whether a proof is at hand. */
    bool (*known_result)(const ek_setup *setup, bool thorough, ek_arena *arena, bool *known, ek_proof *proof,
                         const ek_budget *budget, ek_error *error);
    bool (*symmetry)(const ek_setup *setup, ek_arena *arena, ek_value *reply, const ek_budget *budget, ek_error *error);
} ek_prover;

/* Whether the lineup has a certain outcome that ek_prove is the way to find. */
bool ek_is_provable(const ek_setup *setup, const ek_lineup *lineup);

/* Past `budget->limits.nodes` it fails with EK_BEYOND_LIMIT. For a game without a prover of its own it is worth a try
 * where the state graph is too large, and fails with EK_NOT_APPLICABLE if no side that plays `best` wins by copying. */
bool ek_prove(const ek_setup *setup, const ek_lineup *lineup, ek_proof_options options, ek_arena *arena,
              ek_proof *proof, const ek_budget *budget, ek_error *error);

/* Sets `*forced` to the outcome and reason of a side's forced win, or to NULL if no proof is at hand. That is the same
 * on every machine. Every report asks, so it is quick; `thorough`, for tune, allows about a second. */
bool ek_find_forced_win(const ek_setup *setup, bool thorough, ek_arena *arena, const ek_proof **forced,
                        const ek_budget *budget, ek_error *error);

/* Whether copying the opponent decides the game: adds `summary`, `strategies` and `rejected` to `reply`. Fails with
 * EK_NOT_APPLICABLE, and the reason, for a game that cannot be copied. */
bool ek_report_copying(const ek_setup *setup, ek_arena *arena, ek_value *reply, const ek_budget *budget,
                       ek_error *error);

#endif
