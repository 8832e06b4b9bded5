#include "study/trial/report_trial.h"

#include <string.h>

#include "engine/players/registry.h"
#include "study/report/build.h"
#include "study/report/document.h"
#include "study/trial/audit.h"
#include "study/trial/method.h"

/* Past this, an exploration may have ended for want of memory, which depends on what the chain was built for. */
enum { TRANSITIONS_WITHIN_MEMORY = 2000000 };

static ek_evidence evidence_of(const ek_trial *trial, const ek_figures *figures) {
    const ek_setup *setup = trial->setup;
    const ek_chain *chain = ek_trial_chain(trial);
    return (ek_evidence){
        .request = trial->request,
        .setup = setup,
        .lineup = &trial->lineup,
        .spec = &trial->spec,
        .figures = figures,
        .by = trial->by,
        .players = trial->players,
        .max_turns = trial->max_turns,
        .choosers = setup->choiceless ? 0
                    : chain != NULL   ? ek_chain_choosers(chain)
                                      : setup->choosers & ~setup->idle_sides,
    };
}

/* From the state graph, which gives the same winner as a proof, but not how. */
static bool is_best_play_solved(const ek_evidence *evidence) {
    const ek_lineup *lineup = evidence->lineup;
    return evidence->proof == NULL && !ek_is_simulated(evidence) && lineup->objective.measure == NULL &&
           ek_strategy_is_perfect(&lineup->sides[0]) && ek_strategy_is_perfect(&lineup->sides[1]);
}

static bool write_report(ek_trial *trial, ek_evidence *evidence, unsigned notices, const ek_budget *budget,
                         ek_error *error) {
    ek_arena *arena = &trial->arena;
    ek_value *details = evidence->proof != NULL ? evidence->proof->details : ek_put_object(arena, NULL, NULL);
    ek_warn_of_unfinished(&trial->warnings, evidence->figures->unfinished,
                          ek_is_simulated(evidence) ? trial->max_turns : 0);
    if (!ek_trial_audit(trial, notices, budget, error) ||
        !ek_find_forced_win(trial->setup, trial->spec.heeds_forced_wins, arena, &evidence->forced_win, budget, error) ||
        !ek_preparation_report(trial->players, trial->request->explain, arena, details, &trial->warnings, budget,
                               error))
        return false;
    if (is_best_play_solved(evidence) && evidence->forced_win != NULL)
        EK_EACH (detail, evidence->forced_win->details) ek_put_copy(arena, details, detail->name, detail);
    ek_report *report = trial->result = ek_report_build(evidence, arena, error);
    if (report == NULL) return false;
    if (trial->spec.is_brief) report->conditions.rules = ek_put_object(arena, NULL, NULL);
    report->details = details;
    report->warnings = trial->warnings.first;
    return !trial->warnings.arena.failed || ek_fail_memory(error);
}

static bool prove(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_proof_options options = {trial->request->proof, trial->request->explain};
    ek_proof proof = {0};
    if (!ek_prove(trial->setup, &trial->lineup, options, &trial->arena, &proof, budget, error)) return false;
    ek_figures figures = {0};
    figures.outcomes[proof.outcome] = 1;
    trial->facts.nodes = proof.nodes;
    trial->spec.skips_leak_check = true; /* a proof is of a game in which all is open */
    ek_evidence evidence = evidence_of(trial, &figures);
    evidence.proof = &proof;
    return write_report(trial, &evidence, 0, budget, error);
}

/* For a game whose graph is too large. Where there is no proof either, that first error stands. */
static bool prove_instead(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_error unproven;
    if (error->code != EK_BEYOND_LIMIT || trial->by != NULL || trial->setup->game->prover != NULL) return false;
    ek_chain_free(trial->chain);
    trial->chain = NULL;
    if (prove(trial, budget, &unproven)) return true;
    if (unproven.code == EK_CANCELLED) *error = unproven;
    return false;
}

static ek_solve_depth depth_of(const ek_trial *trial) {
    return trial->spec.distributions ? EK_SOLVE_DISTRIBUTIONS : EK_SOLVE_QUANTILES;
}

static bool solve_chain(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_figures figures = {0};
    ek_evidence evidence = evidence_of(trial, &figures);
    return ek_chain_solve(trial->chain, depth_of(trial), &trial->arena, &figures, budget, error) &&
           write_report(trial, &evidence, 0, budget, error);
}

static bool solve_by_policy(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    ek_figures figures = {0};
    ek_evidence evidence = evidence_of(trial, &figures);
    evidence.is_equilibrium = strcmp(ek_lineup_solver(trial->setup, &trial->lineup)->method, "equilibrium") == 0;
    return ek_preparation_solve(trial->players, depth_of(trial), &trial->arena, &figures, budget, error) &&
           write_report(trial, &evidence, 0, budget, error);
}

static ek_chain_options whole_graph_options(const ek_trial *trial) {
    return (ek_chain_options){
        .uses = EK_CHAIN_SOLVE | ek_audit_chain_uses(trial), .may_truncate = true, .by = trial->by};
}

static bool solve(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    const ek_player *sampler = ek_lineup_sampler(&trial->lineup);
    if (sampler != NULL)
        return ek_fail(error, EK_BAD_REQUEST, "strategy",
                       "%s %s, so it has no exact answer. Simulate it, or solve with best.", sampler->name,
                       sampler->why_inexact);
    ek_chain_options options = whole_graph_options(trial);
    if (ek_trial_explore(trial, &options, budget, error)) return solve_chain(trial, budget, error);
    if (prove_instead(trial, budget, error)) return true;
    ek_error endless;
    if (error->code == EK_BEYOND_LIMIT && trial->setup->game->traits.has_slow_turns &&
        !ek_check_that_random_games_end(ek_trial_diagnosis(trial), budget, &endless) && endless.code == EK_BAD_SCRIPT)
        return ek_error_append(error, " %s", endless.detail);
    sampler = ek_strongest_player(trial->setup->game, EK_PLAY_SAMPLED);
    if (error->code == EK_BEYOND_LIMIT && ek_trial_needs_policy(trial))
        ek_error_append(error, " To simulate, use %s in place of best or worst.",
                        sampler != NULL ? sampler->name : "another strategy");
    return false;
}

static bool solve_or_simulate(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    if (ek_lineup_sampler(&trial->lineup) != NULL) return ek_trial_start_playing(trial, true, budget, error);
    ek_budget direct = ek_with_direct_limits(budget);
    ek_chain_options options = ek_trial_cheap_options(trial, EK_CHAIN_SOLVE | ek_audit_chain_uses(trial));
    options.by = trial->by;
    /* Simulating a policy would take the whole graph anyway. */
    if (ek_lineup_needs_graph(trial->setup, &trial->lineup)) options = whole_graph_options(trial);
    bool explored = ek_trial_explore_if_small(trial, &options, &direct, error);
    if (explored && solve_chain(trial, &direct, error)) return true;
    if (error->code != EK_BEYOND_LIMIT) return false;
    if (options.max_transitions == 0 && prove_instead(trial, budget, error)) return true;
    return ek_trial_start_playing(trial, explored || options.max_transitions > TRANSITIONS_WITHIN_MEMORY, budget,
                                  error);
}

static bool refuse_unexplained(const ek_request *request, bool can_explain, ek_error *error) {
    const char *field = request->explain && !can_explain ? "explain" : request->proof != EK_PROOF_AUTO ? "proof" : NULL;
    if (field == NULL || !ek_request_is_solve(request)) return true;
    return ek_fail(error, EK_BAD_REQUEST, field,
                   "%s belongs to a solve that proves a winner, which takes a game with a tree search and best play by "
                   "both sides%s. Leave it out.",
                   field, request->explain && !can_explain ? ", or to best play in a script with a view" : "");
}

static bool start(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    /* An exact answer knows no cap on turns, so a request that sets one, and leaves the method open, is simulated. */
    bool is_capped = trial->spec.method == EK_METHOD_AUTO && trial->request->max_turns > 0;
    if (trial->spec.method == EK_METHOD_SIMULATION || is_capped)
        return ek_trial_start_playing(trial, true, budget, error);
    bool asks_for_copycat = trial->request->proof == EK_PROOF_SYMMETRY && trial->setup->game->prover == NULL;
    if (trial->by == NULL && (asks_for_copycat || ek_is_provable(trial->setup, &trial->lineup)))
        return prove(trial, budget, error);
    bool has_solver = ek_lineup_solver(trial->setup, &trial->lineup) != NULL;
    if (!refuse_unexplained(trial->request, has_solver, error)) return false;
    if (has_solver) return ek_trial_prepare_players(trial, ek_audit_chain_uses(trial), solve_by_policy, budget, error);
    return (trial->spec.method == EK_METHOD_EXACT ? solve : solve_or_simulate)(trial, budget, error);
}

typedef struct {
    ek_figures all, replicas[EK_MOST_TALLIES];
    size_t replica_count;
    unsigned notices;
} sample_figures;

static bool read_sample(const ek_trial *trial, const ek_sample *sample, ek_arena *arena, sample_figures *figures,
                        ek_error *error) {
    const char *objective = trial->lineup.objective.measure;
    ek_tally scratch = {0};
    const ek_tally *total = ek_sample_total(sample, &scratch);
    bool counted = ek_tally_check(total, error);
    if (counted) ek_figures_with_objective(total, objective, arena, &figures->all);
    figures->notices = total->notices;
    figures->replica_count = 0;
    for (size_t i = 0; counted && total == &scratch && i < EK_MOST_TALLIES; i++)
        if (ek_tally_games(&sample->tallies[i]) > 0)
            ek_figures_with_objective(&sample->tallies[i], objective, arena,
                                      &figures->replicas[figures->replica_count++]);
    ek_tally_free(&scratch);
    return counted && (!arena->failed || ek_fail_memory(error));
}

static ek_evidence evidence_of_sample(const ek_trial *trial, const sample_figures *figures) {
    ek_evidence evidence = evidence_of(trial, &figures->all);
    evidence.replicas = figures->replicas;
    evidence.replica_count = figures->replica_count;
    return evidence;
}

static bool conclude(ek_trial *trial, const ek_sample *sample, const ek_budget *budget, ek_error *error) {
    sample_figures figures;
    if (!read_sample(trial, sample, &trial->arena, &figures, error)) return false;
    ek_evidence evidence = evidence_of_sample(trial, &figures);
    return write_report(trial, &evidence, figures.notices, budget, error);
}

static void preview(const ek_trial *trial, const ek_sample *sample, bool is_detailed, ek_arena *arena,
                    ek_value *document) {
    sample_figures figures;
    ek_error unused;
    if (!read_sample(trial, sample, arena, &figures, &unused)) return;
    ek_trial_spec spec = trial->spec;
    spec.distributions = is_detailed;
    ek_evidence evidence = evidence_of_sample(trial, &figures);
    evidence.spec = &spec;
    if (!is_detailed) evidence.by = NULL;
    const ek_report *report = ek_report_build(&evidence, arena, &unused);
    if (report != NULL) ek_put_report(arena, document, trial->request->game, report);
}

static void code_result(ek_codec *codec, void *result) { ek_code_report(codec, result); }

void ek_reply_with_report(const ek_request *request, const ek_report *report, ek_result *reply) {
    reply->document = ek_put_object(&reply->arena, NULL, NULL);
    ek_put_text(&reply->arena, reply->document, "summary", report->verdict.summary);
    ek_put_report(&reply->arena, reply->document, request->game, report);
    ek_put_reply_warnings(&reply->arena, reply->document, request, report->warnings);
    reply->misses_checks = ek_report_checks_standing(report) != EK_MET;
    ek_result_add_unmet_checks(reply, NULL, report);
}

static void write_reply(const ek_trial *trial, ek_result *reply) {
    ek_reply_with_report(trial->request, trial->result, reply);
}

const ek_trial_type ek_report_trial = {
    .start = start,
    .play = ek_trial_play,
    .conclude = conclude,
    .result_size = sizeof(ek_report),
    .code_result = code_result,
    .write_reply = write_reply,
    .preview = preview,
};
