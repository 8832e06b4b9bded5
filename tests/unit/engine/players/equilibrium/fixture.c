#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "games/script/script.h"

static answer current;
static ek_budget direct;

void forget_answer(void) {
    ek_preparation_free(current.prepared);
    ek_setup_free(current.setup);
    ek_game_release(current.game);
    ek_warnings_free(&current.warnings);
    ek_arena_free(&current.arena);
    current = (answer){0};
}

static const char *read_file(const char *path) {
    static char source[1 << 16];
    FILE *file = fopen(path, "r");
    cr_assert_not_null(file, "%s", path);
    source[fread(source, 1, sizeof source - 1, file)] = '\0';
    fclose(file);
    return source;
}

static void open_game(const problem *asked) {
    forget_answer();
    direct = (ek_budget){.limits = ek_direct_limits};
    const char *source = asked->source != NULL ? asked->source : read_file(asked->path);
    current.game = ek_script_load(EK_OWN_SCRIPT, source, strlen(source), &direct, &current.error);
    cr_assert_not_null(current.game, "%s", current.error.detail);
    ek_value *rules = ek_put_object(&current.arena, NULL, NULL), *names = ek_put_object(&current.arena, NULL, NULL);
    if (asked->rule != NULL) ek_put_integer(&current.arena, rules, asked->rule, asked->setting);
    current.setup = ek_setup_open(current.game, rules, &direct, &current.error);
    cr_assert_not_null(current.setup, "%s", current.error.detail);
    for (size_t side = 0; side < current.setup->side_count; side++) {
        const char *name = asked->strategies[side];
        ek_put_text(&current.arena, names, current.setup->outcomes[side], name != NULL ? name : "best");
    }
    cr_assert(ek_lineup_resolve(current.setup, names, "strategy", &current.lineup, &current.error), "%s",
              current.error.detail);
    current.lineup.objective =
        (ek_objective){asked->minimise != NULL ? asked->minimise : asked->maximise, asked->minimise != NULL};
}

static void read_report(void) {
    const ek_value *value = ek_get(ek_get(current.report, "equilibrium"), "value");
    current.low = ek_number(ek_at(value, 0), NAN);
    current.high = ek_number(ek_at(value, 1), NAN);
    current.method = ek_lineup_solver(current.setup, &current.lineup)->method;
    ek_bytes words = {0};
    ek_preparation_describe(current.prepared, &words);
    current.summary = ek_arena_text(&current.arena, ek_bytes_text(&words));
    ek_bytes_free(&words);
}

const answer *try_solve(problem asked) {
    open_game(&asked);
    const ek_budget *budget = asked.budget != NULL ? asked.budget : &direct;
    ek_policy_request request = {.setup = current.setup,
                                 .lineup = &current.lineup,
                                 .precision = asked.precision,
                                 .chain_uses = EK_CHAIN_TIES,
                                 .by = asked.by};
    current.report = ek_put_object(&current.arena, NULL, NULL);
    current.prepared = ek_prepare(&request, budget, &current.error);
    current.solved = current.prepared != NULL &&
                     ek_preparation_solve(current.prepared, EK_SOLVE_QUANTILES, &current.arena, &current.figures,
                                          budget, &current.error) &&
                     ek_preparation_report(current.prepared, asked.explain, &current.arena, current.report,
                                           &current.warnings, budget, &current.error);
    if (current.solved) read_report();
    return &current;
}

const answer *solve(problem asked) {
    cr_assert(try_solve(asked)->solved, "%s", current.error.detail);
    return &current;
}

double mean_of(const answer *found, const char *measure) {
    const ek_measure_figures *figures = ek_find_measure(&found->figures, measure);
    cr_assert_not_null(figures, "no measure %s", measure);
    return figures->mean;
}

double edge_of(const answer *found) { return found->figures.outcomes[0] - found->figures.outcomes[1]; }

double edge_by_state_graph(const char *source) {
    open_game(&(problem){.source = source});
    ek_chain *chain = ek_chain_build(current.setup, &current.lineup, &(ek_chain_options){.uses = EK_CHAIN_SOLVE},
                                     &direct, &current.error);
    cr_assert(chain != NULL &&
              ek_chain_solve(chain, EK_SOLVE_OUTCOMES, &current.arena, &current.figures, &direct, &current.error));
    ek_chain_free(chain);
    return edge_of(&current);
}

void expect_value(problem asked, double value) {
    const answer *found = solve(asked);
    const char *measure = found->lineup.objective.measure, *game = asked.source != NULL ? asked.source : asked.path;
    double played = measure != NULL ? mean_of(found, measure) : edge_of(found);
    cr_expect(found->low <= value + 1e-9 && value - 1e-9 <= found->high, "%.12f is not in [%.12f, %.12f]: %s", value,
              found->low, found->high, game);
    cr_expect(found->low <= played + 1e-9 && played - 1e-9 <= found->high, "the strategies give %.12f: %s", played,
              game);
    cr_expect_leq(found->high - found->low, 2 * (asked.precision > 0 ? asked.precision : 0.0005), "[%.12f, %.12f]: %s",
                  found->low, found->high, game);
}

void expect_refusal(problem asked, ek_error_code code, const char *words) {
    const answer *found = try_solve(asked);
    cr_assert_not(found->solved);
    cr_expect_eq(found->error.code, code, "%s", found->error.detail);
    cr_expect_not_null(strstr(found->error.detail, words), "%s", found->error.detail);
}

void expect_play_agrees(const answer *found, uint64_t games) {
    ek_players players = {.setup = found->setup, .lineup = &found->lineup, .prepared = found->prepared};
    ek_block block = {.seed = 1, .games = games, .max_turns = 10000};
    ek_tally tally = {0};
    ek_error error;
    cr_assert(ek_match_play_block(&players, &block, &tally, &direct, &error), "%s", error.detail);
    ek_figures played;
    ek_figures_with_objective(&tally, found->lineup.objective.measure, &current.arena, &played);
    ek_tally_free(&tally);
    for (size_t outcome = 0; outcome < found->setup->outcome_count; outcome++) {
        double chance = found->figures.outcomes[outcome];
        cr_expect_float_eq(played.outcomes[outcome], chance, 1e-9 + 4.5 * sqrt(fabs(chance * (1 - chance)) / games));
    }
    for (size_t i = 0; i < played.measure_count; i++) {
        const ek_measure_figures *sampled = &played.measures[i],
                                 *exact = ek_find_measure(&found->figures, sampled->name);
        cr_assert_not_null(exact, "%s", sampled->name);
        cr_expect_float_eq(sampled->mean, exact->mean, 1e-9 + 4.5 * exact->stddev / sqrt(sampled->count), "%s",
                           sampled->name);
    }
}
