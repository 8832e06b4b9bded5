/* The smallest rule changes that reach a target. It ranks the rows that it is given; or it searches the neighbourhood
 * for one or two changes, and then widely for more. Simulated finalists are measured again, since the best of many
 * estimates is mostly the luckiest. */
#include <stdlib.h>

#include "base/text/text.h"
#include "study/tasks/axes.h"
#include "study/tasks/tune/near/search.h"
#include "study/tasks/tune/tune_reply.h"
#include "study/tasks/tune/wide/search.h"
#include "study/trial/report_trial.h"

enum { LAST_SEARCH_ROUND = 12, SPARE_FINALISTS = 5 };

typedef struct {
    ek_neighbourhood around;
    enum { SINGLES, PAIRS, SEARCHED, RECHECKED, WIDE } phase;
    ek_candidates all;
    ek_wide_search *wide;
} tuner;

/* The neighbourhood of so many cases would cost more than the whole wide search. */
static bool starts_wide(const ek_request *request) {
    return request->axis_count == 0 && (!request->adjust_is_default || request->case_axis_count > 0);
}

static void ask(ek_plan *plan, tuner *tune, ek_candidate candidate) {
    const ek_request *request = plan->request;
    ek_arena scratch = {0};
    ek_trial_spec spec = ek_trial_spec_of(request);
    spec.heeds_forced_wins = true;
    spec.distributions = request->distributions;
    spec.gives_up = request->games == 0 && request->precision == 0;
    if (candidate.is_recheck) spec.seed = spec.training_seed = ek_derived_seed(request->seed, EK_STREAM_RECHECK, 0);
    if (request->axis_count > 0) {
        ek_add_combination(request->axes, request->axis_count, candidate.row, &scratch, &spec);
    } else {
        ek_neighbour_changes(&tune->around, candidate.neighbour, &scratch, &spec);
    }
    ek_candidates_ask(&tune->all, plan, candidate, &spec);
    plan->arena.failed |= scratch.failed;
    ek_arena_free(&scratch);
}

/* Frees the list, and says whether it asked for any. Half of a `budget` is kept for the wide search. */
static bool ask_neighbours(ek_plan *plan, tuner *tune, ek_bytes *list) {
    const ek_neighbour *neighbours = (const ek_neighbour *)list->data;
    size_t count = list->size / sizeof *neighbours, before = tune->all.count;
    uint64_t most = plan->request->budget > 0 ? plan->request->budget / 2 : UINT64_MAX;
    for (size_t i = 0; i < count && tune->all.count <= most; i++)
        ask(plan, tune, (ek_candidate){.neighbour = neighbours[i]});
    plan->arena.failed |= list->failed;
    ek_bytes_free(list);
    return tune->all.count > before;
}

static bool ask_rows(ek_plan *plan, tuner *tune, const ek_budget *budget, ek_error *error) {
    const ek_request *request = plan->request;
    uint64_t rows = ek_combination_count(request->axes, request->axis_count), stride = ek_scatter_stride(rows);
    if (request->budget > 0 && rows > request->budget)
        return ek_fail(error, EK_BAD_REQUEST, "budget",
                       "There are %s rule sets to rank, and budget allows %s. Raise it, or search with adjust.",
                       ek_grouped(rows).text, ek_grouped(request->budget).text);
    for (uint64_t place = 0; place < rows; place++) {
        ask(plan, tune, (ek_candidate){.row = ek_scattered_row(place, stride, rows)});
        if (!ek_plan_check(plan, budget, error)) return false;
    }
    plan->progress_after = 0.9;
    return true;
}

static bool ask_baseline(ek_plan *plan, tuner *tune, const ek_budget *budget, ek_error *error) {
    const ek_request *request = plan->request;
    ek_trial baseline;
    ek_trial_spec spec = ek_trial_spec_of(request), first_case = spec;
    ek_add_case(request, 0, &plan->arena, &first_case);
    bool opened = ek_open_trial(request, &first_case, &baseline, budget, error);
    if (opened) {
        tune->around = (ek_neighbourhood){request->game, ek_put_copy(&plan->arena, NULL, NULL, baseline.setup->rules)};
        spec.heeds_forced_wins = true;
        if (starts_wide(request)) spec.games = ek_confirming_games(request, baseline.setup->side_count);
        if (request->case_axis_count > 0) spec.distributions = request->distributions;
        ek_candidates_ask(&tune->all, plan, (ek_candidate){0}, &spec);
    }
    ek_trial_close(&baseline);
    return opened;
}

static bool begin(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    const ek_request *request = plan->request;
    tuner *tune = plan->state = ek_arena_alloc(&plan->arena, 1, sizeof *tune);
    if (tune == NULL) return ek_fail_memory(error);
    if (request->budget > budget->limits.rows) {
        ek_fail(error, EK_BEYOND_LIMIT, "budget", "A tune may try %s rule sets here. Lower budget.",
                ek_grouped(budget->limits.rows).text);
        return ek_offer_remedies(budget, 0, error);
    }
    if (!ask_baseline(plan, tune, budget, error)) return false;
    if (request->axis_count + request->case_axis_count > 0 && !ek_vet_axes(request, budget, error)) return false;
    if (request->axis_count > 0) return ask_rows(plan, tune, budget, error);
    plan->progress_after = starts_wide(request) ? 0.02 : 0.5;
    if (starts_wide(request)) return true;
    ek_bytes neighbours = {0};
    ek_first_neighbours(&tune->around, &neighbours);
    ask_neighbours(plan, tune, &neighbours);
    return ek_vet_row_count(ek_plan_asked(plan) - 1, budget, error);
}

static size_t count_successes(const ek_candidates *all) {
    size_t successes = 0;
    for (size_t i = 1; i < all->count; i++)
        successes += ek_candidate_succeeds(&all->items[i]) && !all->items[i].is_outdated;
    return successes;
}

static void search_near(ek_plan *plan, tuner *tune) {
    const ek_candidates *all = &tune->all;
    ek_near_search search = {plan->request, &tune->around, all->items, all->items + 1, all->count - 1};
    bool needed =
        plan->request->axis_count == 0 && !starts_wide(plan->request) && !ek_candidate_succeeds(search.baseline);
    size_t successes = count_successes(all);
    ek_bytes neighbours = {0};
    if (needed && tune->phase == SINGLES) {
        if (plan->round <= LAST_SEARCH_ROUND) ek_search_further(&search, &neighbours);
        if (ask_neighbours(plan, tune, &neighbours)) return;
        tune->phase = PAIRS;
        /* A simulated row of a script can take seconds, too long to spend on filling up the list. */
        bool is_costly = search.baseline->simulated && plan->request->game->traits.has_slow_turns;
        if (successes < (is_costly ? 1 : plan->request->top)) ek_search_pairs(&search, 0, EK_FIRST_PAIRS, &neighbours);
        if (ask_neighbours(plan, tune, &neighbours)) return;
    }
    tune->phase = SEARCHED;
    if (needed && successes == 0) ek_search_pairs(&search, EK_FIRST_PAIRS, EK_MOST_PAIRS, &neighbours);
    ask_neighbours(plan, tune, &neighbours);
}

/* The finalists are fixed once. Calling up more as they fall back would let luck choose again. */
static bool recheck(ek_plan *plan, tuner *tune, ek_error *error) {
    size_t listed, count;
    ek_candidate **ranked = ek_candidates_rank(&tune->all, &listed, &count);
    if (ranked == NULL) return ek_fail_memory(error);
    for (size_t i = 0; i < count; i++) ranked[i]->is_outdated = ranked[i]->simulated;
    for (size_t i = 0; i < (listed > 0 ? listed : count > 0) && i < plan->request->top + SPARE_FINALISTS; i++)
        if (ranked[i]->simulated)
            ask(plan, tune,
                (ek_candidate){.row = ranked[i]->row, .neighbour = ranked[i]->neighbour, .is_recheck = true});
    tune->phase = RECHECKED;
    free(ranked);
    return true;
}

static void show_best(ek_plan *plan, const ek_candidates *all) {
    const ek_candidate *best = all->items;
    for (const ek_candidate *candidate = all->items + 1; candidate < all->items + all->count; candidate++)
        if (candidate->answered && candidate->checks != EK_MISSED && ek_candidate_order(&candidate, &best) < 0)
            best = candidate;
    ek_trial_spec spec = ek_spec_without_case(plan, best->index, &plan->arena);
    if (plan->request->axis_count == 0) ek_show_best_so_far(all, plan, &spec, best->miss, best->target == EK_MET);
}

static bool open_wide_search(ek_plan *plan, tuner *tune, ek_error *error) {
    const ek_request *request = plan->request;
    tune->phase = WIDE;
    if (request->axis_count > 0 || ek_candidate_succeeds(tune->all.items) || count_successes(&tune->all) > 0)
        return true;
    return ek_wide_search_open(plan, &tune->all, !starts_wide(request) && tune->all.count > 1, &tune->wide, error);
}

/* Each stage hands on to the next once it has nothing more to ask. */
static bool plan_tune(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    if (plan->round == 0) return begin(plan, budget, error);
    tuner *tune = plan->state;
    if (!ek_candidates_read(&tune->all, plan, budget, error)) return false;
    if (tune->all.measured == 0 && plan->request->axis_count > 0)
        return ek_plan_result(plan, tune->all.first_skipped, &plan->arena, error) != NULL;
    /* How many rounds are left is unknown, so each is taken to do a part of what remains. */
    plan->progress_after =
        plan->request->axis_count > 0 ? 1 - 0.1 / (plan->round + 2.0) : 0.85 - 0.85 / (plan->round + 2.0);
    if (tune->phase < RECHECKED) show_best(plan, &tune->all);
    if (tune->phase < SEARCHED) search_near(plan, tune);
    if (ek_plan_asked(plan) == 0 && tune->phase < RECHECKED && !recheck(plan, tune, error)) return false;
    if (ek_plan_asked(plan) == 0 && tune->phase < WIDE && !open_wide_search(plan, tune, error)) return false;
    if (ek_plan_asked(plan) == 0 && tune->wide != NULL && !ek_wide_search_step(tune->wide, budget, error)) return false;
    return ek_plan_asked(plan) > 0 || ek_write_tune_reply(plan, &tune->all, tune->wide != NULL, budget, error);
}

static const ek_planner planner = {plan_tune, {&ek_report_trial}};

const ek_task_descriptor ek_tune_task = {
    .summary = "Find the smallest rule changes that reach a target",
    .examples = "top=10 require.turns.p90.max=40\ngame.lua target.outcome=players target.probability=0.7\n"
                "game.lua cards=@cards.csv 'adjust=cards.*.cost' across.players=2..4",
    .fields = EK_ROW_FIELDS | EK_FIELD(TOP) | EK_FIELD(ADJUST) | EK_FIELD(BUDGET),
    .aims_at_fair = true,
    .offers_csv = true,
    .planner = &planner,
};
