/* The winner under best play: by a mirror where one wins, on a board of any size, and otherwise by search. */
#include "games/colours/proof/proof.h"

#include "base/text/text.h"
#include "games/colours/board/notation.h"
#include "games/colours/proof/symmetry.h"

/* About 20 ms, 0.1 s and 0.7 s. */
enum { QUICK_NODES = 150000, SHORT_TRY_NODES = 750000, THOROUGH_NODES = 5000000 };

const ek_mirror_plan *ek_winning_mirror(const ek_colours_setup *setup) {
    for (size_t side = EK_FIRST; side <= EK_SECOND; side++)
        if (setup->mirrors[side].worth == EK_MIRROR_WINS) return &setup->mirrors[side];
    return NULL;
}

/* A fixed limit, so that whether the search finishes is the same in a job. */
static ek_budget fixed_budget(const ek_budget *budget, uint64_t nodes) {
    ek_budget fixed = *budget;
    fixed.limits.nodes = nodes;
    return fixed;
}

static bool is_hopeless(const ek_colours_setup *setup, uint64_t nodes) {
    return ek_search_guess_nodes(setup) > (double)nodes;
}

bool ek_search_start(const ek_colours_setup *setup, ek_search *search, size_t *outcome, const ek_budget *budget,
                     ek_error *error) {
    if (setup->layout == NULL || budget->limits.nodes <= SHORT_TRY_NODES || !is_hopeless(setup, budget->limits.nodes))
        return ek_search_outcome(search, &setup->start, (ek_move){0}, outcome, budget, error);
    ek_budget short_try = fixed_budget(budget, SHORT_TRY_NODES);
    if (ek_search_outcome(search, &setup->start, (ek_move){0}, outcome, &short_try, error)) return true;
    if (error->code != EK_BEYOND_LIMIT) return false;
    ek_fail(error, EK_BEYOND_LIMIT, NULL,
            "With %u cells that could still run out of colours, the tree search would go far past its limit of %s "
            "nodes. Try a smaller board, a longer opening, or simulate with mcts.",
            setup->cells_at_risk, ek_grouped(budget->limits.nodes).text);
    error->remedies = EK_TRY_SIMULATE;
    return is_hopeless(setup, ek_job_limits.nodes) ? false : ek_offer_remedies(budget, 0, error);
}

static const char *search_reason(const ek_colours_setup *setup) {
    if (ek_board_over(&setup->start)) return "because the game is already over";
    if (setup->cells_at_risk == 0) return "because no cell can run out of colours, whatever is played";
    return "as a search of the game tree proves";
}

static bool search_briefly(const ek_colours_setup *setup, uint64_t nodes, bool *known, size_t *outcome,
                           const ek_budget *budget, ek_error *error) {
    *known = false;
    if (is_hopeless(setup, nodes)) return true;
    ek_budget brief = fixed_budget(budget, nodes);
    ek_search *search = ek_search_new(setup, &brief, error);
    *known = search != NULL && ek_search_outcome(search, &setup->start, (ek_move){0}, outcome, &brief, error);
    ek_search_free(search);
    return *known || error->code == EK_BEYOND_LIMIT;
}

/* Every report, and each step that asks who plays `best`, wants this, so the setup remembers it. */
static bool search_quickly(const ek_colours_setup *setup, bool *known, size_t *outcome, const ek_budget *budget,
                           ek_error *error) {
    int remembered = *setup->quick_outcome;
    if (remembered == EK_NOT_SEARCHED) {
        if (!search_briefly(setup, QUICK_NODES, known, outcome, budget, error)) return false;
        *setup->quick_outcome = remembered = *known ? (int)*outcome : EK_NOT_SETTLED;
    }
    *known = remembered != EK_NOT_SETTLED;
    if (*known) *outcome = (size_t)remembered;
    return true;
}

static bool known_result(const ek_setup *base, bool thorough, ek_arena *arena, bool *known, ek_proof *proof,
                         const ek_budget *budget, ek_error *error) {
    const ek_colours_setup *setup = ek_colours_setup_of(base);
    const ek_mirror_plan *plan = ek_winning_mirror(setup);
    if (plan == NULL || ek_board_over(&setup->start)) {
        proof->reason = search_reason(setup);
        return thorough ? search_briefly(setup, THOROUGH_NODES, known, &proof->outcome, budget, error)
                        : search_quickly(setup, known, &proof->outcome, budget, error);
    }
    *known = true;
    proof->outcome = plan->side;
    proof->reason = ek_describe_plan(&setup->start, plan, arena);
    return !arena->failed || ek_fail_memory(error);
}

/* Where the state graph is hopeless, a forced win is the only way to an answer, so it is worth a full search. */
bool ek_colours_proves(const ek_setup *base, const ek_lineup *lineup) {
    const ek_colours_setup *setup = ek_colours_setup_of(base);
    if (lineup->objective.measure != NULL) return false;
    bool first = ek_plays_perfectly(lineup, EK_FIRST), second = ek_plays_perfectly(lineup, EK_SECOND);
    if (first && second) return true;
    const ek_mirror_plan *plan = ek_winning_mirror(setup);
    if (ek_colours_expander.least_states(base, lineup) > (double)ek_direct_limits.states)
        return first || second || setup->cells_at_risk == 0 ||
               (plan != NULL && ek_wins_by_mirror(setup, lineup, plan->side));
    if (!first && !second) return false;
    if (plan != NULL) return ek_plays_perfectly(lineup, plan->side);
    bool known = false;
    size_t outcome = EK_DRAW;
    ek_error error;
    search_quickly(setup, &known, &outcome, &(ek_budget){.limits = ek_direct_limits}, &error);
    return known && outcome == (first ? EK_FIRST : EK_SECOND);
}

bool ek_check_certain(const ek_colours_setup *setup, const ek_lineup *lineup, size_t outcome, ek_error *error) {
    if (setup->cells_at_risk == 0 || (outcome != EK_DRAW && ek_wins_by_mirror(setup, lineup, outcome))) return true;
    for (size_t side = EK_FIRST; side <= EK_SECOND; side++) {
        if (ek_plays_perfectly(lineup, side) && (outcome == side || ek_plays_perfectly(lineup, 1 - side))) return true;
    }
    size_t side = ek_plays_perfectly(lineup, EK_FIRST) ? EK_FIRST : EK_SECOND;
    ek_fail(error, EK_BEYOND_LIMIT, NULL,
            "The %s player has no forced win here, so its best play depends on the other's mistakes, and finding it "
            "would go far past the limit on states. Try a smaller board, or simulate with mcts in place of best.",
            ek_colours_outcomes[side]);
    error->remedies = EK_TRY_SIMULATE;
    return false;
}

typedef struct {
    const ek_colours_setup *setup;
    const ek_mirror_plan *plan; /* that settles the game, or NULL */
    ek_search *search;
    size_t outcome;
    ek_arena *arena;
    const ek_budget *budget;
    ek_error *error;
} proof_context;

/* Where a mirror wins for the side to move, its opener is a best move. An earlier one is sought only briefly. */
static bool find_best_move(const proof_context *at, ek_move *best) {
    const ek_board *start = &at->setup->start;
    if (at->plan == NULL || at->outcome != ek_board_mover(start))
        return ek_search_best_move(at->search, start, at->outcome, best, at->budget, at->error);
    ek_budget brief = fixed_budget(at->budget, THOROUGH_NODES);
    if (!is_hopeless(at->setup, THOROUGH_NODES)) {
        if (ek_search_best_move(at->search, start, at->outcome, best, &brief, at->error)) return true;
        if (at->error->code != EK_BEYOND_LIMIT) return false;
    }
    *best = at->plan->opener;
    return true;
}

static bool outcome_after(const proof_context *at, ek_move move, size_t *outcome) {
    const ek_board *start = &at->setup->start;
    *outcome = at->outcome;
    return at->outcome == 1 - ek_board_mover(start) ||
           ek_search_outcome(at->search, start, move, outcome, at->budget, at->error);
}

/* Lists every move's winner, and finds the best move on the way. */
static bool explain(const proof_context *at, ek_value *list, ek_move *best) {
    const ek_board *start = &at->setup->start;
    size_t outcome;
    bool needs_search = at->plan != NULL && at->outcome == ek_board_mover(start);
    if (needs_search && !ek_search_start(at->setup, at->search, &outcome, at->budget, at->error))
        return at->error->code == EK_BEYOND_LIMIT &&
               ek_error_append(at->error, " Without explain, a mirror gives the winner at once.");
    for (ek_move move = {0}; (move = ek_grid_next_move(&start->grid, move)).cell != EK_NO_CELL;) {
        if (!outcome_after(at, move, &outcome)) return false;
        if (outcome == at->outcome && best->cell == EK_NO_CELL) *best = move;
        ek_value *entry = ek_put_object(at->arena, list, NULL);
        ek_put_text(at->arena, entry, "move", ek_spell_move(&start->grid, move).text);
        ek_put_text(at->arena, entry, "winner", ek_colours_outcomes[outcome]);
    }
    return true;
}

static bool put_details(const proof_context *at, bool with_moves, ek_value *details) {
    const ek_board *start = &at->setup->start;
    ek_put_text(at->arena, details, "winner", ek_colours_outcomes[at->outcome]);
    ek_put_text(at->arena, details, "proof", at->plan != NULL ? "symmetry" : "search");
    ek_value *best_move = ek_put_null(at->arena, details, "best_move");
    ek_move best = {0};
    bool found = with_moves ? explain(at, ek_put_list(at->arena, details, "moves"), &best)
                            : ek_board_over(start) || find_best_move(at, &best);
    if (!found) return false;
    if (best.cell != EK_NO_CELL && best_move != NULL) {
        best_move->kind = EK_TEXT;
        best_move->text = ek_arena_text(at->arena, ek_spell_move(&start->grid, best).text);
    }
    return true;
}

static bool prove(const ek_setup *base, const ek_lineup *lineup, ek_proof_options options, ek_arena *arena,
                  ek_proof *proof, const ek_budget *budget, ek_error *error) {
    const ek_colours_setup *setup = ek_colours_setup_of(base);
    proof_context at = {.setup = setup, .arena = arena, .budget = budget, .error = error};
    if (options.method == EK_PROOF_SYMMETRY || (options.method == EK_PROOF_AUTO && !ek_board_over(&setup->start)))
        at.plan = ek_winning_mirror(setup);
    if (at.plan == NULL && options.method == EK_PROOF_SYMMETRY)
        return ek_fail(
            error, EK_NOT_APPLICABLE, "proof",
            "No mirror strategy forces a win under these rules; symmetry says why. Leave out proof to search "
            "the game tree.");
    at.search = ek_search_new(setup, budget, error);
    if (at.search == NULL) return false;
    if (at.plan != NULL) at.outcome = at.plan->side;
    ek_value *details = ek_put_object(arena, NULL, NULL);
    bool proven = (at.plan != NULL || ek_search_start(setup, at.search, &at.outcome, budget, error)) &&
                  ek_check_certain(setup, lineup, at.outcome, error) && put_details(&at, options.explain, details);
    *proof =
        (ek_proof){.outcome = at.outcome,
                   .details = details,
                   .reason = at.plan != NULL ? ek_describe_plan(&setup->start, at.plan, arena) : search_reason(setup),
                   .nodes = ek_search_nodes(at.search)};
    ek_search_free(at.search);
    return proven && (!arena->failed || ek_fail_memory(error));
}

const ek_prover ek_colours_prover = {
    .proves = ek_colours_proves,
    .prove = prove,
    .known_result = known_result,
    .symmetry = ek_report_symmetry,
};
