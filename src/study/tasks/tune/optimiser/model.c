#include "study/tasks/tune/optimiser/model.h"

#include <math.h>

/* As shares of an effect: how far it departs from a line, and how much a slope changes with each stride of the centre.
 */
static const double CURVATURE = 0.1, DRIFT = 0.12;

/* A slope that has shown as 0 may still be this share of a typical one elsewhere. */
static const double UNSEEN = 0.03;

static size_t width_of(const ek_linear_model *model) { return model->space->variable_count + 1; }

bool ek_model_open(ek_linear_model *model, const ek_space *space, ek_arena *arena, const ek_search_point *centre) {
    *model = (ek_linear_model){space, arena, centre->levels,
                               ek_arena_alloc(arena, space->signal_count, sizeof *model->signals)};
    double *means = ek_arena_alloc(arena, space->signal_count * width_of(model), sizeof *means);
    bool *depends = ek_arena_alloc(arena, space->signal_count * space->variable_count, sizeof *depends);
    if (arena->failed) {
        model->signals = NULL;
        return false;
    }
    for (size_t k = 0; k < space->signal_count; k++) {
        model->signals[k] = (ek_signal_model){.mean = means + k * width_of(model),
                                              .depends = depends + k * space->variable_count,
                                              .limit = centre->latest[k].limit};
        model->signals[k].mean[space->variable_count] = centre->latest[k].value;
    }
    return true;
}

/* The coordinates from the centre, and then a 1 for the value there. */
static void offsets_of(const ek_linear_model *model, const int32_t *levels, double *offsets) {
    const ek_space *space = model->space;
    for (size_t j = 0; j < space->variable_count; j++)
        offsets[j] =
            ek_coordinate(&space->variables[j], levels[j]) - ek_coordinate(&space->variables[j], model->centre[j]);
    offsets[space->variable_count] = 1;
}

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

static bool wake(ek_linear_model *model, ek_signal_model *signal, double variance) {
    size_t width = width_of(model);
    if (signal->covariance != NULL) return true;
    signal->covariance = ek_arena_alloc(model->arena, width * width, sizeof *signal->covariance);
    for (size_t j = 0; signal->covariance != NULL && j < width; j++) signal->covariance[j * (width + 1)] = variance;
    return signal->covariance != NULL;
}

static void reset(ek_signal_model *signal, size_t width, size_t index, double mean, double variance) {
    signal->mean[index] = mean;
    for (size_t j = 0; signal->covariance != NULL && j < width; j++)
        signal->covariance[index * width + j] = signal->covariance[j * width + index] = j == index ? variance : 0;
}

void ek_model_probe(ek_linear_model *model, size_t variable, const ek_search_point *centre,
                    const ek_search_point *probe) {
    size_t width = width_of(model);
    double offsets[EK_MOST_VARIABLES + 1];
    offsets_of(model, probe->levels, offsets);
    double step = offsets[variable];
    offsets[variable] = offsets[width - 1] = 0;
    for (size_t k = 0; k < model->space->signal_count && step != 0; k++) {
        ek_signal_model *signal = &model->signals[k];
        ek_reading from = centre->latest[k], to = probe->latest[k];
        double change = to.value - from.value, slope = (change - dot(offsets, signal->mean, width)) / step;
        bool is_moved = fabs(change) > 1e-7;
        double noise = is_moved ? (from.error * from.error + to.error * to.error) / (step * step) : 0;
        if (is_moved) wake(model, signal, 0);
        signal->depends[variable] |= is_moved;
        reset(signal, width, variable, slope, noise + CURVATURE * CURVATURE * slope * slope);
        reset(signal, width, width - 1, centre->pooled[k].value, centre->pooled[k].error * centre->pooled[k].error);
    }
}

static double typical_square(const ek_signal_model *signal, size_t count) {
    double squares = 0, moved = 0;
    for (size_t j = 0; j < count; j++) {
        squares += signal->mean[j] * signal->mean[j];
        moved += fabs(signal->mean[j]);
    }
    return moved > 0 ? (squares / moved) * (squares / moved) : 0;
}

/* The square of a move's length for one signal, in which each variable counts by its effect. */
static double effect_square(const ek_signal_model *signal, const double *offsets, size_t count) {
    double sum = 0;
    for (size_t j = 0; j < count; j++) sum += offsets[j] * offsets[j] * signal->mean[j] * signal->mean[j];
    return sum;
}

static double curvature_variance(const ek_signal_model *signal, const double *offsets, size_t count) {
    double effect = effect_square(signal, offsets, count), typical = typical_square(signal, count);
    return CURVATURE * CURVATURE * effect * (typical > 0 ? 1 + effect / typical : 1);
}

static void move_signal(ek_signal_model *signal, const double *offsets, size_t width) {
    size_t last = width - 1;
    double *covariance = signal->covariance, shared[EK_MOST_VARIABLES + 1] = {0};
    double typical = typical_square(signal, last),
           strides = typical > 0 ? effect_square(signal, offsets, last) / typical : 0;
    for (size_t j = 0; j < width; j++) shared[j] = dot(covariance + j * width, offsets, width);
    signal->mean[last] = dot(signal->mean, offsets, width);
    for (size_t j = 0; j < last; j++) covariance[j * width + last] = covariance[last * width + j] = shared[j];
    covariance[last * width + last] = fmax(0, dot(shared, offsets, width)) + curvature_variance(signal, offsets, last);
    for (size_t j = 0; j < last; j++) {
        double square = signal->mean[j] * signal->mean[j] + UNSEEN * UNSEEN * typical;
        covariance[j * (width + 1)] += DRIFT * DRIFT * square * fmin(16, strides + offsets[j] * offsets[j]);
    }
}

void ek_model_move(ek_linear_model *model, const int32_t *centre) {
    double offsets[EK_MOST_VARIABLES + 1];
    offsets_of(model, centre, offsets);
    for (size_t k = 0; k < model->space->signal_count; k++)
        if (model->signals[k].covariance != NULL) move_signal(&model->signals[k], offsets, width_of(model));
    model->centre = centre;
}

static void observe_signal(ek_signal_model *signal, const double *offsets, size_t width, ek_reading reading) {
    double *covariance = signal->covariance, shared[EK_MOST_VARIABLES + 1] = {0};
    for (size_t j = 0; j < width; j++) shared[j] = dot(covariance + j * width, offsets, width);
    double variance = fmax(0, dot(shared, offsets, width)) + reading.error * reading.error +
                      curvature_variance(signal, offsets, width - 1) + 1e-6;
    double surprise = reading.value - dot(signal->mean, offsets, width);
    for (size_t i = 0; i < width; i++) {
        double gain = shared[i] / variance;
        signal->mean[i] += gain * surprise;
        for (size_t j = 0; gain != 0 && j < width; j++) covariance[i * width + j] -= gain * shared[j];
    }
}

void ek_model_observe(ek_linear_model *model, const ek_search_point *point) {
    size_t width = width_of(model);
    double offsets[EK_MOST_VARIABLES + 1];
    offsets_of(model, point->levels, offsets);
    for (size_t k = 0; k < model->space->signal_count; k++) {
        ek_signal_model *signal = &model->signals[k];
        double surprise = point->latest[k].value - signal->mean[width - 1];
        if (signal->covariance == NULL && fabs(surprise) <= 1e-7) continue;
        if (wake(model, signal, surprise * surprise)) observe_signal(signal, offsets, width, point->latest[k]);
        if (point->levels == model->centre) signal->limit = point->latest[k].limit;
    }
}

double ek_model_worst(const ek_linear_model *model, const int32_t *levels) {
    double offsets[EK_MOST_VARIABLES + 1], worst = 0;
    offsets_of(model, levels, offsets);
    for (size_t k = 0; k < model->space->signal_count; k++) {
        const ek_signal_model *signal = &model->signals[k];
        worst = fmax(worst, ek_magnitude(model->space, k, dot(signal->mean, offsets, width_of(model))) / signal->limit);
    }
    return worst;
}
