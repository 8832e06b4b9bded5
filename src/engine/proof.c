#include "engine/proof.h"

bool ek_is_provable(const ek_setup *setup, const ek_lineup *lineup) {
    return setup->game->prover != NULL && setup->game->prover->proves(setup, lineup);
}

bool ek_prove(const ek_setup *setup, const ek_lineup *lineup, ek_proof_options options, ek_arena *arena,
              ek_proof *proof, const ek_budget *budget, ek_error *error) {
    return setup->game->prover->prove(setup, lineup, options, arena, proof, budget, error);
}

bool ek_find_forced_win(const ek_setup *setup, bool thorough, ek_arena *arena, const ek_proof **forced,
                        const ek_budget *budget, ek_error *error) {
    *forced = NULL;
    if (setup->game->prover == NULL) return true;
    ek_proof *proof = ek_arena_alloc(arena, 1, sizeof *proof);
    if (proof == NULL) return ek_fail_memory(error);
    bool known = false;
    if (!setup->game->prover->known_result(setup, thorough, arena, &known, proof, budget, error)) return false;
    if (known && proof->outcome < setup->side_count) *forced = proof;
    return true;
}

bool ek_report_copying(const ek_setup *setup, uint64_t seed, ek_arena *arena, ek_value *reply, const ek_budget *budget,
                       ek_error *error) {
    (void)seed;
    if (setup->game->prover != NULL) return setup->game->prover->symmetry(setup, arena, reply, budget, error);
    return ek_fail(error, EK_NOT_APPLICABLE, "game",
                   "%s cannot be checked for a mirror strategy: that takes a built-in board game without chance. This "
                   "does not show that it has none. Use solve with the strategy best to see who can force a win.",
                   setup->game->name);
}
