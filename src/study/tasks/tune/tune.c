/* The smallest rule changes that reach a target. It measures the baseline and the rows, or searches the neighbourhood;
 * then measures simulated finalists again, since the best of many estimates is mostly the luckiest. */
#include <stdlib.h>

#include "study/tasks/axes.h"
#include "study/tasks/tune/search.h"
#include "study/tasks/tune/tune_reply.h"
#include "study/trial/report_trial.h"

enum { LAST_SEARCH_ROUND = 12, SPARE_FINALISTS = 5 };

typedef struct {
    ek_neighbourhood around;
    enum { SINGLES, PAIRS, SEARCHED, RECHECKED } phase;
    ek_candidate *tried; /* one for each trial, the baseline first */
    size_t count, read, capacity;
    ek_tune_findings findings;
} tuner;

static ek_trial_spec spec_of(const ek_plan *plan, const ek_candidate *candidate, ek_arena *arena) {
    const ek_request *request = plan->request;
    ek_trial_spec spec = ek_trial_spec_of(request);
    spec.heeds_forced_wins = true;
    if (candidate->index == 0) return spec;
    spec.distributions = request->distributions;
    spec.gives_up = request->games == 0 && request->precision == 0;
    if (candidate->is_recheck) spec.seed = ek_derived_seed(request->seed, EK_STREAM_RECHECK, 0);
    if (request->axis_count > 0) {
        ek_add_combination(request->axes, request->axis_count, candidate->row, arena, &spec);
    } else {
        ek_neighbour_changes(&((const tuner *)plan->state)->around, candidate->neighbour, arena, &spec);
    }
    return spec;
}

/* Earlier candidates may move, but their old places stay readable. */
static void ask(ek_plan *plan, tuner *tune, ek_candidate candidate) {
    if (tune->count == tune->capacity) {
        ek_candidate *tried = ek_arena_alloc(&plan->arena, 2 * tune->count + 64, sizeof *tried);
        if (tried == NULL) return;
        if (tune->count > 0) memcpy(tried, tune->tried, tune->count * sizeof *tried);
        tune->tried = tried;
        tune->capacity = 2 * tune->count + 64;
    }
    ek_arena scratch = {0};
    candidate.index = tune->count;
    tune->tried[tune->count++] = candidate;
    ek_trial_spec spec = spec_of(plan, &candidate, &scratch);
    ek_plan_ask(plan, &spec);
    plan->arena.failed |= scratch.failed;
    ek_arena_free(&scratch);
}

/* Frees the list, and says whether it had any. */
static bool ask_neighbours(ek_plan *plan, tuner *tune, ek_bytes *list) {
    const ek_neighbour *neighbours = (const ek_neighbour *)list->data;
    size_t count = list->size / sizeof *neighbours;
    for (size_t i = 0; i < count; i++) ask(plan, tune, (ek_candidate){.neighbour = neighbours[i]});
    plan->arena.failed |= list->failed;
    ek_bytes_free(list);
    return count > 0;
}

static bool ask_rows(ek_plan *plan, tuner *tune, const ek_budget *budget, ek_error *error) {
    const ek_request *request = plan->request;
    if (!ek_vet_axes(request, budget, error)) return false;
    uint64_t rows = ek_combination_count(request->axes, request->axis_count), stride = ek_scatter_stride(rows);
    for (uint64_t place = 0; place < rows; place++) {
        ask(plan, tune, (ek_candidate){.row = ek_scattered_row(place, stride, rows)});
        if (!ek_plan_check(plan, budget, error)) return false;
    }
    plan->progress_after = 0.9;
    return true;
}

static bool begin(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    const ek_request *request = plan->request;
    tuner *tune = plan->state = ek_arena_alloc(&plan->arena, 1, sizeof *tune);
    if (tune == NULL) return ek_fail_memory(error);
    ek_trial baseline;
    ek_trial_spec spec = ek_trial_spec_of(request);
    bool opened = ek_open_trial(request, &spec, &baseline, budget, error);
    if (opened)
        tune->around = (ek_neighbourhood){request->game, ek_put_copy(&plan->arena, NULL, NULL, baseline.setup->rules)};
    ek_trial_close(&baseline);
    if (!opened) return false;
    ask(plan, tune, (ek_candidate){0});
    if (request->axis_count > 0) return ask_rows(plan, tune, budget, error);
    ek_bytes neighbours = {0};
    ek_first_neighbours(&tune->around, &neighbours);
    ask_neighbours(plan, tune, &neighbours);
    plan->progress_after = 0.5;
    return ek_vet_row_count(ek_plan_asked(plan) - 1, budget, error);
}

static bool read_result(ek_plan *plan, ek_tune_findings *findings, ek_candidate *candidate, ek_error *error) {
    ek_arena scratch = {0};
    bool is_baseline = candidate->index == 0;
    const ek_report *report = ek_plan_result(plan, candidate->index, is_baseline ? &plan->arena : &scratch, error);
    if (is_baseline) findings->baseline = report;
    if (report != NULL) {
        ek_trial_spec spec = spec_of(plan, candidate, &scratch);
        ek_candidate_read(candidate, report, &spec, findings->baseline);
    }
    findings->measured += report != NULL && !is_baseline && !candidate->is_recheck;
    if (report == NULL && !is_baseline &&
        (findings->skipped++ == 0 || (error->code != EK_BAD_REQUEST && !findings->has_telling_fault))) {
        findings->first_skipped = candidate->index;
        findings->has_telling_fault = error->code != EK_BAD_REQUEST;
    }
    bool failed = scratch.failed;
    ek_arena_free(&scratch);
    return failed ? ek_fail_memory(error) : findings->baseline != NULL;
}

static void search_on(ek_plan *plan, tuner *tune) {
    ek_search search = {plan->request, &tune->around, tune->tried, tune->tried + 1, tune->count - 1};
    bool needed = plan->request->axis_count == 0 && !ek_candidate_succeeds(search.baseline);
    size_t successes = 0;
    for (size_t i = 0; i < search.count; i++) successes += ek_candidate_succeeds(&search.tried[i]);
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

static bool is_in_the_running(const tuner *tune, const ek_candidate *candidate) {
    bool is_outdated = tune->phase == RECHECKED && candidate->simulated && !candidate->is_recheck;
    return candidate->answered && candidate->checks != EK_MISSED && !is_outdated;
}

/* The finalists are fixed once. Calling up more as they fall back would let luck choose again. */
static bool recheck_or_reply(ek_plan *plan, tuner *tune, const ek_budget *budget, ek_error *error) {
    ek_candidate **ranked = calloc(tune->count, sizeof(ek_candidate *));
    if (ranked == NULL) return ek_fail_memory(error);
    size_t count = 0, top = plan->request->top;
    for (ek_candidate *candidate = tune->tried + 1; candidate < tune->tried + tune->count; candidate++)
        if (is_in_the_running(tune, candidate)) ranked[count++] = candidate;
    qsort(ranked, count, sizeof(ek_candidate *), ek_candidate_order);
    for (size_t i = 0; tune->phase != RECHECKED && i < count && i < top + SPARE_FINALISTS; i++)
        if (ranked[i]->simulated)
            ask(plan, tune,
                (ek_candidate){.row = ranked[i]->row, .neighbour = ranked[i]->neighbour, .is_recheck = true});
    tune->phase = RECHECKED;
    tune->findings.as_given = tune->tried;
    bool fine = ek_plan_asked(plan) > 0 ||
                ek_write_tune_reply(plan, &tune->findings, ranked, count < top ? count : top, budget, error);
    free(ranked);
    return fine;
}

static bool plan_tune(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    if (plan->round == 0) return begin(plan, budget, error);
    tuner *tune = plan->state;
    for (; tune->read < tune->count; tune->read++)
        if (!ek_budget_check(budget, error) || !read_result(plan, &tune->findings, &tune->tried[tune->read], error))
            return false;
    if (tune->findings.measured == 0 && plan->request->axis_count > 0)
        return ek_plan_result(plan, tune->findings.first_skipped, &plan->arena, error) != NULL;
    /* How many rounds are left is unknown, so each is taken to do a part of what remains. */
    plan->progress_after = 1 - (plan->request->axis_count > 0 ? 0.1 : 1) / (plan->round + 2.0);
    if (tune->phase < SEARCHED) search_on(plan, tune);
    return ek_plan_asked(plan) > 0 || recheck_or_reply(plan, tune, budget, error);
}

static const ek_planner planner = {plan_tune, {&ek_report_trial}};

const ek_task_descriptor ek_tune_task = {
    .summary = "Find the smallest rule changes that reach a target",
    .examples = "top=10 require.turns.p90.max=40\ngame.lua target.outcome=players target.probability=0.7",
    .fields = EK_ROW_FIELDS | EK_FIELD(TOP),
    .aims_at_fair = true,
    .rows = "candidates",
    .planner = &planner,
};
