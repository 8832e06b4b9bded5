#include "engine/graph/measure/accumulated.h"

#include "engine/graph/reward/levels.h"
#include "engine/graph/reward/moments.h"
#include "engine/graph/reward/range.h"

/* A distribution is followed until this share of the rarest group is left. Groups rarer than RAREST_GROUP count as
 * that, and so may have a longer tail. */
#define NEGLIGIBLE_SHARE 1e-14
#define RAREST_GROUP 1e-30

typedef struct {
    const ek_measuring *measuring;
    const ek_partition *partition;
    const ek_step_rewards *steps;
    ek_reward_range *ranges;    /* by ending */
    ek_reward_moments *moments; /* by ending; NULL where the distribution is complete */
    ek_levels_result levels;
    ek_point *points;
} measure;

bool ek_step_rewards_of(const ek_measuring *measuring, ek_measure_source source, ek_step_rewards *steps) {
    const ek_markov *markov = measuring->markov;
    if (source.kind == EK_FROM_TURNS) {
        *steps = (ek_step_rewards){EK_TURNS, markov, &markov->states, NULL, (int64_t)measuring->turns_before - 1};
        return true;
    }
    const ek_rewards *rewards = &measuring->graph->rewards;
    *steps = (ek_step_rewards){rewards->names[source.index].text, markov, &markov->counted,
                               ek_rewards_amounts(measuring->work, rewards, source.index), 0};
    return steps->amounts != NULL;
}

static bool set_range(const measure *found, const ek_ending_group *group, ek_measure_figures *figures) {
    ek_reward_range range = {INT64_MAX, INT64_MIN};
    for (const uint32_t *ending = group->endings; ending < group->endings + group->ending_count; ending++) {
        if (found->ranges[*ending].min < range.min) range.min = found->ranges[*ending].min;
        if (found->ranges[*ending].max > range.max) range.max = found->ranges[*ending].max;
    }
    figures->unbounded = range.max == EK_UNBOUNDED;
    figures->unbounded_below = range.min == -EK_UNBOUNDED;
    figures->min = range.min;
    figures->max = figures->unbounded ? range.min : range.max;
    bool overflows = (!figures->unbounded && range.max > EK_MAX_MEASURE_VALUE) ||
                     (!figures->unbounded_below && range.min < -EK_MAX_MEASURE_VALUE);
    return !overflows || found->steps->amounts == NULL ||
           ek_fail_counter_overflow(found->steps->name, found->measuring->work->error);
}

static void set_moments(const measure *found, const ek_ending_group *group, ek_measure_figures *figures) {
    double sum = 0, squares = 0;
    for (const uint32_t *ending = group->endings; ending < group->endings + group->ending_count; ending++) {
        sum += found->moments[*ending].sum;
        squares += found->moments[*ending].squares;
    }
    double mean = sum / group->chance;
    ek_set_moments(figures, (double)found->steps->start + mean, squares / group->chance - mean * mean);
}

/* The group's points, with a first one at `min` even if that is too rare to have been reached. */
static size_t gather_points(const measure *found, uint32_t group, ek_measure_figures *figures) {
    const ek_levels_result *levels = &found->levels;
    double chance = found->partition->groups[group].chance;
    size_t count = 0;
    ek_wide listed = {0, 0};
    if (!figures->unbounded_below) found->points[count++] = (ek_point){figures->min, 0, 0};
    for (uint32_t i = 0; i < levels->count; i++) {
        if (levels->points[i].group != group) continue;
        found->points[count++] = (ek_point){levels->points[i].value, fmin(1, levels->points[i].chance / chance), 0};
        ek_wide_accumulate(&listed, found->points[count - 1].probability);
    }
    ek_work_tick(found->measuring->work, levels->count);
    if (count == 0) found->points[count++] = (ek_point){figures->unbounded ? 0 : figures->max, 0, 0};
    /* The first is accurate however small it gets, but is of all groups together. */
    figures->tail = fmin(levels->unplaced / chance, fmax(0, 1 - (listed.high + listed.low)));
    return ek_merge_points(found->measuring->work, found->points, count);
}

static bool describe_group(const measure *found, uint32_t group, const char *name, ek_figures *figures) {
    ek_measure_figures *added = &figures->measures[figures->measure_count++];
    *added = (ek_measure_figures){.name = name, .share = 1};
    if (!set_range(found, &found->partition->groups[group], added)) return false;
    size_t count = gather_points(found, group, added);
    if (!added->unbounded && added->min == added->max) {
        found->points[0].probability = 1;
        added->tail = 0;
    }
    if (found->moments != NULL) {
        set_moments(found, &found->partition->groups[group], added);
    } else {
        ek_set_moments_from_points(found->points, count, added);
    }
    return ek_list_points(found->measuring, found->points, count, added);
}

static ek_levels_goal goal_for(const ek_measuring *measuring, const ek_partition *partition) {
    double rarest = 1;
    for (uint32_t group = 0; group < partition->count; group++) rarest = fmin(rarest, partition->groups[group].chance);
    bool only_quantiles = measuring->depth == EK_SOLVE_QUANTILES && partition->count == 1 && !measuring->is_truncated;
    return (ek_levels_goal){
        .group_of = partition->group_of,
        .group_count = partition->count,
        .negligible = NEGLIGIBLE_SHARE * fmax(rarest, RAREST_GROUP),
        .enough_chance = only_quantiles ? EK_PAST_QUANTILES * rarest : INFINITY,
        .enough_points = EK_MAX_VALUES * (partition->count < 50 ? partition->count : 50),
    };
}

static bool add_measure(const ek_measuring *measuring, const ek_partition *partition, ek_measure_source source,
                        ek_figures *const *figures) {
    ek_work *work = measuring->work;
    ek_step_rewards steps;
    measure found = {.measuring = measuring, .partition = partition, .steps = &steps};
    ek_levels_goal goal = goal_for(measuring, partition);
    if (!ek_step_rewards_of(measuring, source, &steps) || !ek_reward_ranges(work, &steps, &found.ranges) ||
        !ek_follow_levels(work, &steps, &goal, &found.levels) ||
        (found.levels.unplaced > 0 && !ek_reward_moments_find(work, &steps, &found.moments)) ||
        !EK_ALLOC(work, found.points, (size_t)found.levels.count + 1))
        return false;
    const char *name = ek_arena_text(measuring->arena, steps.name);
    for (uint32_t group = 0; group < partition->count; group++)
        if (!describe_group(&found, group, name, figures[group])) return false;
    void *blocks[] = {steps.amounts, found.ranges, found.moments, found.levels.points, found.points};
    for (size_t i = 0; i < EK_COUNT(blocks); i++) ek_work_free(work, blocks[i]);
    return true;
}

static bool mark_used_counters(const ek_measuring *measuring, bool used[EK_MAX_COUNTERS]) {
    const ek_rewards *rewards = &measuring->graph->rewards;
    const ek_markov *markov = measuring->markov;
    bool *taken;
    if (!EK_ALLOC(measuring->work, taken, ek_rewards_count(rewards))) return false;
    for (uint32_t edge = 0; edge < markov->counted.edge_count; edge++) {
        taken[markov->rewards[edge]] |= markov->counted.targets[edge] != ek_endless(markov);
        ek_work_tick(measuring->work, 1);
    }
    for (uint32_t reward = 1; reward < ek_rewards_count(rewards); reward++) {
        size_t count;
        const ek_increment *list = ek_rewards_at(rewards, reward, &count);
        for (size_t i = 0; taken[reward] && i < count; i++) used[list[i].counter] = true;
    }
    if (measuring->objective.kind == EK_FROM_COUNTER) used[measuring->objective.index] = true;
    ek_work_free(measuring->work, taken);
    return true;
}

bool ek_measure_counters(const ek_measuring *measuring, const ek_partition *partition, ek_figures *const *figures) {
    if (measuring->markov->rewards == NULL) return true;
    bool used[EK_MAX_COUNTERS] = {0};
    if (!mark_used_counters(measuring, used)) return false;
    for (size_t counter = 0; counter < measuring->graph->rewards.counter_count; counter++)
        if (used[counter] && !add_measure(measuring, partition, (ek_measure_source){EK_FROM_COUNTER, counter}, figures))
            return false;
    return true;
}

bool ek_measure_grouped_turns(const ek_measuring *measuring, const ek_partition *partition,
                              ek_figures *const *figures) {
    return add_measure(measuring, partition, (ek_measure_source){EK_FROM_TURNS, 0}, figures);
}
