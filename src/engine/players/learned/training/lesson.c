#include "engine/players/learned/training/lesson.h"

#include <math.h>
#include <string.h>

/* How much the estimates shape the hidden units, beside the policy. */
static const float POINTS_WEIGHT = 2;
static const float ESTIMATE_WEIGHT = 4;
static const float VIEW_ESTIMATE_WEIGHT = 2.5F;

static const float MAX_ADVANTAGE = 6;

/* How a game is expected to end, by side and not by seat. */
typedef struct {
    float wins[EK_MAX_SIDES + 1];
    double points;
} outlook;

typedef struct {
    const learned_lesson *lesson;
    size_t sides;
    double points_spread;
    float per_advantage;
} units;

static double sign_for(const learned_lesson *lesson, size_t side) {
    return lesson->objective->measure != NULL ? ek_objective_sign(lesson->objective, side) : 0;
}

static void read_outlook(const units *in, const learned_step *step, const float *outputs, const float *chances,
                         outlook *estimate) {
    for (size_t side = 0; side < in->sides; side++)
        estimate->wins[side] = chances[step->options + learned_relative_seat(side, step->seat, in->sides)];
    estimate->wins[in->sides] = chances[step->options + in->sides];
    estimate->points = step->points + in->lesson->replica->scales.points +
                       sign_for(in->lesson, step->seat) * in->points_spread * outputs[step->outputs - 1];
}

static float advantage_of(const units *in, size_t side, const outlook *target, const outlook *estimate) {
    if (in->lesson->objective->measure != NULL)
        return (float)(sign_for(in->lesson, side) * (target->points - estimate->points));
    bool is_contested = in->lesson->replica->scales.is_contested;
    return learned_worth(target->wins, side, in->sides, is_contested) -
           learned_worth(estimate->wins, side, in->sides, is_contested);
}

/* The slopes of cross-entropy for the chances, and of squared error for the points. */
static void set_estimate_slopes(const units *in, const learned_step *step, const outlook *target,
                                const outlook *estimate, float *slopes) {
    bool for_points = in->lesson->objective->measure != NULL;
    float weight = in->lesson->by_side ? VIEW_ESTIMATE_WEIGHT : ESTIMATE_WEIGHT;
    for (size_t side = 0; side <= in->sides; side++) {
        size_t at = side < in->sides ? learned_relative_seat(side, step->seat, in->sides) : side;
        slopes[at] = for_points ? 0 : weight * (target->wins[side] - estimate->wins[side]);
    }
    double miss = for_points ? advantage_of(in, step->seat, target, estimate) / in->points_spread : 0;
    slopes[in->sides + 1] = POINTS_WEIGHT * (float)(miss < -3 ? -3 : miss > 3 ? 3 : miss);
}

/* Entropy's slope needs no logarithm, since a logit differs from the log of its chance by a constant. */
static void set_option_slopes(const units *in, const learned_step *step, float advantage,
                              const learned_episode *episode) {
    const float *chances = episode->chances + step->first_output, *anchors = episode->anchors + step->first_output;
    float *logits = episode->outputs + step->first_output;
    float push = advantage * in->per_advantage, mean = 0, even = 1 / (float)step->options;
    push = push < -MAX_ADVANTAGE ? -MAX_ADVANTAGE : push > MAX_ADVANTAGE ? MAX_ADVANTAGE : push;
    /* A bad option that is already rare would be pushed down without end. */
    if (step->is_detour && push < 0 && chances[step->pick] < 0.02F) push = 0;
    for (size_t i = 0; i < step->options; i++) mean += chances[i] * logits[i];
    for (size_t i = 0; i < step->options; i++) {
        float barrier = in->lesson->barrier * (even - chances[i]);
        logits[i] = barrier - chances[i] * (push + in->lesson->entropy_bonus * (logits[i] - mean));
    }
    for (size_t i = 0; i < step->options && in->lesson->anchoring > 0; i++)
        logits[i] += in->lesson->anchoring * (anchors[i] - chances[i]);
    logits[step->pick] += push;
}

static void look_back(const units *in, const outlook *estimate, float lambda, outlook *target) {
    for (size_t i = 0; i <= in->sides; i++)
        target->wins[i] = estimate->wins[i] + lambda * (target->wins[i] - estimate->wins[i]);
    target->points = estimate->points + lambda * (target->points - estimate->points);
}

static units units_of(const learned_lesson *lesson) {
    const learned_scales *scales = &lesson->replica->scales;
    double variance = scales->points_square - scales->points * scales->points;
    /* The floor keeps a game that is always won, or never, from magnifying the estimates' own errors. */
    double typical = sqrt(fabs(scales->advantage_square) + 1e-4);
    return (units){lesson, lesson->schema->sides, sqrt(fabs(variance) + 0.01), (float)(1 / typical)};
}

/* Leaves the step's slopes in place of its outputs, and moves the target back to before it. */
static void find_slopes(const units *in, const learned_episode *episode, const learned_step *step, outlook *target,
                        learned_batch *batch) {
    float *outputs = episode->outputs + step->first_output;
    outlook estimate;
    read_outlook(in, step, outputs, episode->chances + step->first_output, &estimate);
    float advantage = advantage_of(in, step->seat, target, &estimate);
    batch->advantage_square += (double)advantage * advantage;
    if (step->options > 0) set_option_slopes(in, step, advantage, episode);
    /* What followed a detour shows whether that option is good, but not how the policy fares. */
    if (step->is_detour) *target = estimate;
    set_estimate_slopes(in, step, target, &estimate, outputs + step->options);
    look_back(in, &estimate, in->lesson->lambda, target);
}

void learned_learn(const learned_lesson *lesson, learned_episode *episode, const learned_result *result,
                   learned_optimiser *optimiser, learned_batch *batch) {
    units in = units_of(lesson);
    outlook targets[EK_MAX_SIDES];
    for (outlook *target = targets; target < targets + EK_MAX_SIDES; target++) {
        memcpy(target->wins, result->wins, sizeof target->wins);
        target->points = result->points;
    }
    batch->games++;
    batch->steps += episode->step_count;
    for (size_t left = episode->step_count; left > 0; left--) {
        const learned_step *step = &episode->steps[left - 1];
        double points_to_come = result->points - step->points;
        batch->points += points_to_come;
        batch->points_square += points_to_come * points_to_come;
        find_slopes(&in, episode, step, &targets[lesson->by_side ? step->seat : 0], batch);
        learned_example example = learned_episode_example(episode, step);
        learned_sums sums = learned_optimiser_sums(optimiser, lesson->schema->is_unequal ? step->seat : 0, &example);
        lesson->vectors->backward(lesson->replica->network.weights, &example, &step->hidden,
                                  episode->outputs + step->first_output, &sums);
    }
}
