#include "engine/proof.h"

#include "engine/copycat/prover.h"

static const ek_prover *prover_of(const ek_setup *setup) {
    return setup->game->prover != NULL ? setup->game->prover : &ek_copycat_prover;
}

bool ek_is_provable(const ek_setup *setup, const ek_lineup *lineup) { return prover_of(setup)->proves(setup, lineup); }

bool ek_prove(const ek_setup *setup, const ek_lineup *lineup, ek_proof_options options, ek_arena *arena,
              ek_proof *proof, const ek_budget *budget, ek_error *error) {
    return prover_of(setup)->prove(setup, lineup, options, arena, proof, budget, error);
}

bool ek_find_forced_win(const ek_setup *setup, bool thorough, ek_arena *arena, const ek_proof **forced,
                        const ek_budget *budget, ek_error *error) {
    *forced = NULL;
    ek_proof proof = {0};
    bool known = false;
    if (!prover_of(setup)->known_result(setup, thorough, arena, &known, &proof, budget, error)) return false;
    if (!known || proof.outcome >= setup->side_count) return true;
    ek_proof *kept = ek_arena_alloc(arena, 1, sizeof *kept);
    if (kept == NULL) return ek_fail_memory(error);
    *kept = proof;
    *forced = kept;
    return true;
}

bool ek_report_copying(const ek_setup *setup, ek_arena *arena, ek_value *reply, const ek_budget *budget,
                       ek_error *error) {
    return prover_of(setup)->symmetry(setup, arena, reply, budget, error);
}
