#include "study/tasks/impact/findings.h"

#include <stdlib.h>
#include <string.h>

#include "study/scores/contrast.h"
#include "study/scores/score_trial.h"

const char *const ek_option_verdict_names[EK_OPTION_VERDICTS] = {"ordinary", "essential", "never_worth_taking",
                                                                 "only_looks_strong"};

#define DEFAULT_THRESHOLD 0.05
#define SELDOM 0.05 /* a trained player still takes a useless option where that does no harm */

static size_t kinds_of(const ek_option_survey *survey) { return survey->is_solved ? 3 : 2; }

uint64_t ek_count_restricted_trials(const ek_option_survey *survey) {
    uint64_t trials = 1;
    for (size_t i = 0; i < survey->option_count; i++)
        trials += kinds_of(survey) * (uint64_t)__builtin_popcount(survey->options[i].sides);
    return trials;
}

void ek_ask_restricted_trials(ek_plan *plan, ek_trial_spec spec, const ek_option_survey *survey) {
    int fewest_sides = EK_MAX_SIDES;
    for (size_t i = 0; i < survey->option_count; i++)
        if (__builtin_popcount(survey->options[i].sides) < fewest_sides)
            fewest_sides = __builtin_popcount(survey->options[i].sides);
    /* With two sides, what free play gives the one it takes from the other, so it drops out of their mean. */
    size_t averaged = fewest_sides == 2 ? 2 : 1;
    spec.games =
        ek_score_games(plan->request, averaged, survey->option_count + (survey->option_count == 0), survey->is_slow);
    spec.method = survey->is_solved ? EK_METHOD_EXACT : EK_METHOD_SIMULATION;
    spec.skips_leak_check = true;
    ek_plan_ask(plan, &spec);
    spec.is_brief = true;
    for (const ek_option_usage *option = survey->options; option < survey->options + survey->option_count; option++) {
        for (unsigned sides = option->sides; sides != 0; sides &= sides - 1) {
            for (size_t kind = 0; kind < kinds_of(survey); kind++) {
                spec.restriction =
                    &(ek_restriction){(ek_restriction_kind)kind, sides & -sides, option->tag, option->name};
                ek_plan_ask(plan, &spec);
            }
        }
    }
}

typedef struct {
    ek_contrast costs[2]; /* by EK_BAN and EK_FORCE */
    ek_usage watched[EK_MAX_SIDES];
    size_t watched_count;
} option_sums;

typedef struct {
    ek_plan *plan;
    size_t next; /* trial */
    ek_impact_findings *findings;
    ek_warnings *warnings;
} reader;

static void read_side(reader *from, size_t side, ek_option_impact *option, option_sums *sums) {
    const ek_scores *free_play = from->findings->free_play;
    double weight = 1.0 / __builtin_popcount(option->sides);
    option->usual_score += weight * free_play->means[side];
    for (size_t kind = 0; kind < kinds_of(from->findings->survey); kind++) {
        ek_arena scratch = {0};
        ek_error fault;
        const ek_scores *scores = ek_plan_result(from->plan, from->next++, &scratch, &fault);
        if (scores != NULL) ek_gather_warnings(from->warnings, scores->warnings);
        if (scores != NULL && scores->has_usage) sums->watched[sums->watched_count++] = scores->usage;
        if (scores != NULL && kind == EK_BAN) option->overruled += weight * scores->overruled;
        if (kind != EK_WATCH) {
            ek_contrast_add(&sums->costs[kind], weight, free_play, side);
            ek_contrast_add(&sums->costs[kind], -weight, scores, side);
            if (scores == NULL && option->fault == NULL)
                option->fault = ek_arena_text(&from->plan->reply.arena, fault.detail);
        }
        ek_arena_free(&scratch);
    }
}

static ek_estimate estimate_of(ek_usage_figure figure) {
    return (ek_estimate){figure.mean, figure.interval.low, figure.interval.high};
}

static ek_option_impact read_option(reader *from, const ek_option_usage *seen, option_sums *sums) {
    ek_option_impact option = {.tag = seen->tag, .name = seen->name, .sides = seen->sides};
    for (unsigned sides = seen->sides; sides != 0; sides &= sides - 1)
        read_side(from, (size_t)__builtin_ctz(sides), &option, sums);
    bool is_solved = sums->watched_count == (size_t)__builtin_popcount(seen->sides);
    ek_usage usage = is_solved ? ek_usage_average(sums->watched, sums->watched_count) : seen->usage;
    option.offered = estimate_of(usage.offered);
    option.taken = estimate_of(usage.taken);
    option.wins_when_taken = estimate_of(usage.wins_when_taken);
    return option;
}

static void estimate_costs(const ek_request *request, const option_sums *sums, ek_impact_findings *findings) {
    for (size_t kind = EK_BAN; kind <= EK_FORCE; kind++) {
        ek_training_luck luck = {0};
        for (size_t i = 0; i < findings->option_count; i++) ek_training_luck_add(&luck, &sums[i].costs[kind]);
        for (size_t i = 0; i < findings->option_count; i++) {
            ek_estimate cost =
                ek_contrast_estimate(&sums[i].costs[kind], &luck, findings->option_count, request->confidence);
            if (request->aim == NULL && !isnan(cost.value))
                cost = (ek_estimate){cost.value, fmax(cost.low, -1), fmin(cost.high, 1)};
            *(kind == EK_BAN ? &findings->options[i].ban_cost : &findings->options[i].force_cost) = cost;
        }
    }
}

/* Best play takes one of two options that do the same, and the other is no worse for that. */
static bool has_equal_in_use(const ek_impact_findings *findings, const ek_option_impact *option) {
    for (const ek_option_impact *other = findings->options; other < findings->options + findings->option_count; other++)
        if (other != option && strcmp(other->tag, option->tag) == 0 && other->taken.value > 0 &&
            other->ban_cost.value == 0 && fabs(other->force_cost.value - option->force_cost.value) < EK_EXACT_BOUND)
            return true;
    return false;
}

static ek_option_verdict judge(const ek_impact_findings *findings, const ek_option_impact *option) {
    ek_estimate ban = option->ban_cost;
    if (ban.low > 0 && ban.value >= findings->threshold) return EK_ESSENTIAL;
    if (!(ban.low <= 0 && ban.value < findings->threshold / 2)) return EK_ORDINARY;
    double seldom = findings->games > 0 ? SELDOM : findings->free_play->is_equilibrium ? 0.001 : EK_EXACT_BOUND;
    if (option->taken.value < seldom && option->force_cost.low > 0 && !has_equal_in_use(findings, option))
        return EK_NEVER_WORTH_TAKING;
    bool plays_to_win = findings->free_play->conditions.aim == NULL;
    return plays_to_win && option->wins_when_taken.low > option->usual_score + DEFAULT_THRESHOLD ? EK_ONLY_LOOKS_STRONG
                                                                                                 : EK_ORDINARY;
}

static int compare_options(const void *first, const void *second) {
    const ek_option_impact *a = first, *b = second;
    double cost_a = isnan(a->ban_cost.value) ? -INFINITY : a->ban_cost.value;
    double cost_b = isnan(b->ban_cost.value) ? -INFINITY : b->ban_cost.value;
    return cost_a != cost_b ? (cost_a > cost_b ? -1 : 1) : a->rank < b->rank ? -1 : 1;
}

void ek_read_restricted_trials(ek_plan *plan, size_t first, ek_impact_findings *findings, ek_warnings *warnings) {
    ek_arena *arena = &plan->reply.arena, scratch = {0};
    const ek_option_survey *survey = findings->survey;
    findings->free_play = ek_plan_result(plan, first, arena, &findings->fault);
    if (findings->free_play == NULL) return;
    ek_gather_warnings(warnings, survey->warnings);
    ek_gather_warnings(warnings, findings->free_play->warnings);
    findings->games = findings->free_play->games;
    /* A measure has no natural scale, so there it is a share of the measure's own mean. */
    findings->threshold = DEFAULT_THRESHOLD * (plan->request->aim == NULL ? 1 : fabs(findings->free_play->means[0]));
    findings->options = ek_arena_alloc(arena, survey->option_count + 1, sizeof *findings->options);
    option_sums *sums = ek_arena_alloc(&scratch, survey->option_count + 1, sizeof *sums);
    arena->failed |= scratch.failed;
    if (findings->options != NULL && sums != NULL) {
        reader from = {plan, first + 1, findings, warnings};
        for (size_t i = 0; i < survey->option_count; i++, findings->option_count++) {
            findings->options[i] = read_option(&from, &survey->options[i], &sums[i]);
            findings->options[i].rank = i;
        }
        estimate_costs(plan->request, sums, findings);
        for (size_t i = 0; i < findings->option_count; i++)
            findings->options[i].verdict = judge(findings, &findings->options[i]);
        qsort(findings->options, findings->option_count, sizeof *findings->options, compare_options);
    }
    ek_arena_free(&scratch);
}
