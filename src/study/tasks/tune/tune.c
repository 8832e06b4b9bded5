/* The smallest rule changes that reach a target. It measures the baseline and the rows, or searches the neighbourhood;
 * then measures simulated finalists again, since the best of many estimates is mostly the luckiest. */
#include "study/tasks/tune/tune.h"

#include <stdlib.h>
#include <string.h>

#include "study/tasks/rows.h"
#include "study/tasks/tune/search.h"

/* Any other id is a row's or a neighbour's. */
#define BASELINE (UINT64_C(1) << EK_NEIGHBOUR_ID_BITS)
#define RECHECK (BASELINE << 1)

enum { LAST_SEARCH_ROUND = 12, SPARE_FINALISTS = 5 };

static bool describe(const ek_plan *plan, uint64_t id, ek_arena *arena, ek_trial_spec *spec) {
    const ek_request *request = plan->request;
    spec->heeds_forced_wins = true;
    spec->distributions = request->distributions || id == BASELINE;
    if (id == BASELINE) return true;
    spec->gives_up = request->games == 0 && request->precision == 0;
    if (id & RECHECK) spec->seed = ek_derived_seed(request->seed, EK_STREAM_RECHECK, 0);
    if (request->axis_count > 0) return ek_row_changes(request, id & ~RECHECK, arena, spec);
    return ek_neighbour_changes(&((const ek_tune *)plan->state)->around, id & ~RECHECK, arena, spec);
}

ek_trial_spec ek_tune_spec(const ek_plan *plan, uint64_t id, ek_arena *arena) {
    ek_trial_spec spec = {0};
    describe(plan, id, arena, &spec);
    return spec;
}

static bool begin(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    const ek_request *request = plan->request;
    ek_tune *tune = plan->state = ek_arena_alloc(&plan->arena, 1, sizeof *tune);
    if (tune == NULL) return ek_fail_memory(error);
    ek_trial baseline;
    bool opened = ek_plan_open_trial(plan, BASELINE, &baseline, budget, error);
    if (opened)
        tune->around = (ek_neighbourhood){request->game, ek_put_copy(&plan->arena, NULL, NULL, baseline.setup->rules)};
    ek_trial_close(&baseline);
    if (!opened) return false;
    ek_plan_ask(plan, BASELINE);
    if (request->axis_count > 0) {
        if (!ek_rows_vet(plan, budget, error)) return false;
        ek_ask_rows(plan);
        plan->progress_after = 0.9;
        return true;
    }
    ek_first_neighbours(&tune->around, &plan->asked);
    plan->progress_after = 0.5;
    return ek_vet_row_count(plan->asked.size / sizeof(uint64_t) - 1, budget, error);
}

static bool read_answer(ek_plan *plan, ek_tune *tune, size_t index, ek_error *error) {
    ek_arena scratch = {0};
    ek_candidate *candidate = &tune->tried[index];
    *candidate = (ek_candidate){.id = ek_plan_id(plan, index), .index = index};
    const ek_value *report = ek_plan_answer(plan, index, index == 0 ? &plan->arena : &scratch, error);
    if (index == 0) tune->baseline = report;
    if (report != NULL) {
        ek_trial_spec spec = ek_tune_spec(plan, candidate->id, &scratch);
        ek_candidate_read(candidate, report, &spec, tune->baseline);
    }
    tune->measured += report != NULL && candidate->id < BASELINE;
    if (report == NULL && index > 0 &&
        (tune->skipped++ == 0 || (error->code != EK_BAD_REQUEST && !tune->has_telling_fault))) {
        tune->first_skipped = index;
        tune->has_telling_fault = error->code != EK_BAD_REQUEST;
    }
    bool failed = scratch.failed;
    ek_arena_free(&scratch);
    return failed ? ek_fail_memory(error) : tune->baseline != NULL;
}

static bool read_answers(ek_plan *plan, ek_tune *tune, const ek_budget *budget, ek_error *error) {
    if (plan->trial_count > tune->capacity) {
        tune->capacity = plan->trial_count + plan->trial_count / 4 + 64;
        ek_candidate *tried = ek_arena_alloc(&plan->arena, tune->capacity, sizeof *tried);
        if (tried == NULL) return ek_fail_memory(error);
        if (tune->count > 0) memcpy(tried, tune->tried, tune->count * sizeof *tried);
        tune->tried = tried;
    }
    for (; tune->count < plan->trial_count; tune->count++)
        if (!ek_budget_check(budget, error) || !read_answer(plan, tune, tune->count, error)) return false;
    return true;
}

static void search_on(ek_plan *plan, ek_tune *tune) {
    ek_search search = {plan->request, &tune->around, tune->tried, tune->tried + 1, tune->count - 1};
    bool needed = plan->request->axis_count == 0 && !ek_candidate_succeeds(search.baseline);
    size_t successes = 0;
    for (size_t i = 0; i < search.count; i++) successes += ek_candidate_succeeds(&search.tried[i]);
    if (needed && tune->phase == EK_TUNE_SINGLES) {
        if (plan->round <= LAST_SEARCH_ROUND) ek_search_further(&search, &plan->asked);
        if (plan->asked.size > 0) return;
        tune->phase = EK_TUNE_PAIRS;
        /* A simulated row of a script can take seconds, too long to spend on filling up the list. */
        bool is_dear = search.baseline->simulated && plan->request->game->traits.has_slow_turns;
        if (successes < (is_dear ? 1 : plan->request->top)) ek_search_pairs(&search, 0, EK_FIRST_PAIRS, &plan->asked);
        if (plan->asked.size > 0) return;
    }
    tune->phase = EK_TUNE_SEARCHED;
    if (needed && successes == 0) ek_search_pairs(&search, EK_FIRST_PAIRS, EK_MOST_PAIRS, &plan->asked);
}

static bool is_in_the_running(const ek_tune *tune, const ek_candidate *candidate) {
    bool is_outdated = tune->phase == EK_TUNE_RECHECKED && candidate->simulated && !(candidate->id & RECHECK);
    return candidate->answered && candidate->checks != EK_MISSED && !is_outdated;
}

/* The finalists are fixed once. Calling up more as they fall back would let luck choose again. */
static bool recheck_or_reply(ek_plan *plan, ek_tune *tune, const ek_budget *budget, ek_error *error) {
    ek_candidate **ranked = calloc(tune->count, sizeof(ek_candidate *));
    if (ranked == NULL) return ek_fail_memory(error);
    size_t count = 0, top = plan->request->top;
    for (ek_candidate *candidate = tune->tried + 1; candidate < tune->tried + tune->count; candidate++)
        if (is_in_the_running(tune, candidate)) ranked[count++] = candidate;
    qsort(ranked, count, sizeof(ek_candidate *), ek_candidate_order);
    for (size_t i = 0; tune->phase != EK_TUNE_RECHECKED && i < count && i < top + SPARE_FINALISTS; i++)
        if (ranked[i]->simulated) ek_plan_ask(plan, ranked[i]->id | RECHECK);
    tune->phase = EK_TUNE_RECHECKED;
    bool fine = plan->asked.size > 0 || ek_tune_reply(plan, tune, ranked, count < top ? count : top, budget, error);
    free(ranked);
    return fine;
}

static bool plan_tune(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    if (plan->round == 0) return begin(plan, budget, error);
    ek_tune *tune = plan->state;
    if (!read_answers(plan, tune, budget, error)) return false;
    if (tune->measured == 0 && plan->request->axis_count > 0)
        return ek_plan_answer(plan, tune->first_skipped, &plan->arena, error) != NULL;
    /* How many rounds are left is unknown, so each is taken to do a part of what remains. */
    plan->progress_after = 1 - (plan->request->axis_count > 0 ? 0.1 : 1) / (plan->round + 2.0);
    if (tune->phase < EK_TUNE_SEARCHED) search_on(plan, tune);
    return plan->asked.size > 0 || recheck_or_reply(plan, tune, budget, error);
}

static const ek_planner planner = {.plan = plan_tune, .describe = describe};

const ek_task_descriptor ek_tune_task = {
    .summary = "Find the smallest rule changes that reach a target",
    .examples = "top=10 require.turns.p90.max=40\ngame.lua target.outcome=players target.probability=0.7",
    .fields = EK_ROW_FIELDS | EK_FIELD(TOP),
    .rows = "candidates",
    .planner = &planner,
};
