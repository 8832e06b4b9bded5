#include "study/tasks/tune/near/search.h"

#include <math.h>
#include <stdlib.h>

/* A number is followed only if its trend arrives within this many times its offset so far. The second applies where
 * each step makes the game dearer to solve, or where the trend may be noise. */
enum { FAR_REACH = 100, NEAR_REACH = 6, FEW_STATES = 1000 };

enum { MOST_PAIRED = 1024 }; /* single changes, which keeps the pairs to be weighed under a million */

/* Simulating costs by the turn, and a game that lasts this many times as long is no small change anyway. */
static const double longest_growth = 1.5;

/* 0 where the target and the checks hold, and larger the further they are from it. */
static double distance(const ek_near_search *search, const ek_guide *guide) {
    double highest = -INFINITY, lowest = INFINITY;
    for (size_t i = 0; i < guide->share_count; i++) {
        highest = fmax(highest, guide->shares[i]);
        lowest = fmin(lowest, guide->shares[i]);
    }
    double total = fmax(0, highest - lowest - search->baseline->tolerance);
    for (size_t i = 0; i < EK_GUIDING_CHECKS && i < search->request->bound_count; i++) {
        const ek_bound *bound = &search->request->bounds[i];
        double value = guide->checks[i], excess = fmax(bound->min - value, value - bound->max);
        if (excess > 0) total += excess / fmax(1, fabs(value));
    }
    return total;
}

static bool crosses_target(const ek_guide *near, const ek_guide *far) {
    return near->share_count == 2 && far->share_count == 2 &&
           (near->shares[0] < near->shares[1]) != (far->shares[0] < far->shares[1]);
}

/* Its one step, or a step with offset 0 if it has two. */
static ek_rule_step only_step(const ek_candidate *candidate) {
    return candidate->neighbour.second.offset == 0 ? candidate->neighbour.first : (ek_rule_step){0, 0};
}

static int32_t reach_of(const ek_candidate *candidate) { return abs(only_step(candidate).offset); }

/* The next one out along a rule in one direction, or NULL. */
static const ek_candidate *next_along(const ek_near_search *search, size_t rule, int32_t direction, int32_t reach) {
    const ek_candidate *next = NULL;
    for (const ek_candidate *tried = search->tried; tried < search->tried + search->count; tried++) {
        ek_rule_step step = only_step(tried);
        if (step.rule == rule && step.offset * direction > reach && (next == NULL || reach_of(tried) < reach_of(next)))
            next = tried;
    }
    return next;
}

/* The reach to try next along a rule in one direction, or 0. */
static int32_t next_reach(const ek_near_search *search, size_t rule, int32_t direction) {
    const ek_candidate *near = search->baseline, *before = NULL;
    int32_t near_reach = 0, before_reach = 0;
    for (const ek_candidate *far; (far = next_along(search, rule, direction, near_reach)) != NULL;) {
        int32_t far_reach = reach_of(far), between = far_reach - near_reach > 1 ? (near_reach + far_reach) / 2 : 0;
        if (ek_candidate_succeeds(far)) return between;
        if (!far->answered) return 0;
        if (between != 0 && crosses_target(&near->guide, &far->guide)) return between;
        before = near;
        before_reach = near_reach;
        near = far;
        near_reach = far_reach;
    }
    if (before == NULL) return 0;
    if (near->simulated && near->turns > longest_growth * search->baseline->turns) return 0;
    double left = distance(search, &near->guide);
    double gain = (distance(search, &before->guide) - left) / (near_reach - before_reach);
    bool wary = near->simulated || (near->states > FEW_STATES && near->states > search->baseline->states);
    if (gain <= 0 || left > gain * (wary ? NEAR_REACH : FAR_REACH) * near_reach) return 0;
    int32_t stride = (int32_t)fmax(1, fmin(ceil(left / gain), near_reach));
    int32_t reach = abs(ek_allowed_offset(search->around, (ek_rule_step){rule, direction * (near_reach + stride)}));
    return reach > near_reach ? reach : 0;
}

void ek_search_further(const ek_near_search *search, ek_bytes *neighbours) {
    for (size_t rule = 0; rule < search->around->game->rule_count; rule++) {
        for (int32_t direction = -1; direction <= 1 && ek_rule_slides(search->around, rule); direction += 2) {
            int32_t reach = next_reach(search, rule, direction);
            if (reach != 0) ek_add_neighbour(neighbours, (ek_neighbour){.first = {rule, direction * reach}});
        }
    }
}

/* Lower is more promising: pairs that should succeed by their size, and after them the rest by their distance. */
static double promise(const ek_near_search *search, const ek_candidate *a, const ek_candidate *b) {
    const ek_guide *base = &search->baseline->guide;
    ek_guide sum = a->guide;
    for (size_t i = 0; i < sum.share_count; i++) sum.shares[i] += b->guide.shares[i] - base->shares[i];
    for (size_t i = 0; i < EK_GUIDING_CHECKS; i++) sum.checks[i] += b->guide.checks[i] - base->checks[i];
    double left = distance(search, &sum);
    return left > 0 ? left : -1 / (1 + a->size + b->size);
}

/* A change that succeeds alone needs no second one, and one without effect would only pad the other. */
static bool is_worth_pairing(const ek_near_search *search, const ek_candidate *single) {
    const ek_guide *base = &search->baseline->guide;
    bool has_effect =
        single->miss != search->baseline->miss || fabs(single->guide.shares[0] - base->shares[0]) > EK_EXACT_BOUND;
    for (size_t i = 0; i < EK_GUIDING_CHECKS; i++)
        has_effect = has_effect || fabs(single->guide.checks[i] - base->checks[i]) > 0;
    return only_step(single).offset != 0 && single->answered && has_effect && !ek_candidate_succeeds(single);
}

void ek_search_pairs(const ek_near_search *search, size_t from, size_t to, ek_bytes *neighbours) {
    struct {
        ek_neighbour pair;
        double promise;
    } best[EK_MOST_PAIRS + 1];
    const ek_candidate *singles[MOST_PAIRED];
    size_t count = 0, paired = 0;
    for (size_t i = 0; i < search->count && paired < MOST_PAIRED; i++)
        if (is_worth_pairing(search, &search->tried[i])) singles[paired++] = &search->tried[i];
    for (size_t i = 0; i < paired; i++) {
        for (size_t k = 0; k < paired; k++) {
            const ek_candidate *a = singles[i], *b = singles[k];
            ek_rule_step first = only_step(a), second = only_step(b);
            if (first.rule >= second.rule) continue;
            double promised = promise(search, a, b);
            size_t at = count;
            for (; at > 0 && promised < best[at - 1].promise; at--) best[at] = best[at - 1];
            best[at].pair = (ek_neighbour){first, second};
            best[at].promise = promised;
            if (count < to) count++;
        }
    }
    for (size_t i = from; i < count; i++) ek_add_neighbour(neighbours, best[i].pair);
}
