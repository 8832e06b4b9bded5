#include "study/tasks/tune/optimiser/optimiser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "study/tasks/tune/optimiser/proposal.h"

enum {
    MOST_ROUND = 2 * EK_MOST_VARIABLES + 1,
    BATCH = 3,             /* fixed, so that the answer does not depend on the number of workers */
    MOST_MEASUREMENTS = 3, /* of one point */
    PATIENCE = 10,         /* rounds spent on finding a cheaper point */
    STALLS_TO_PROBE = 2,
    STALLS_TO_LEAVE = 3,
    ROUNDS_TO_COMPASS = 3,
    RESTART_POINTS_PER_VARIABLE = 5
};

/* Standard errors, in widths of a band. */
static const double USUAL_ERROR = 0.2, FINEST_ERROR = 0.08;

/* In strides. */
static const double NARROWEST_RADIUS = 1, USUAL_RADIUS = 2, WIDEST_RADIUS = 8;

/* A cheaper point is worth following while its loss is below this, and worth trying while its worst signal should be.
 */
static const double NEAR_LOSS = 3, NEAR_WORST = 2.5;

/* The share of the lowest loss that a new one must be below. */
static const double REAL_GAIN = 0.9;

static const ek_space *space_of(const ek_optimiser *optimiser) { return optimiser->points.space; }

static const ek_search_point *point_at(const ek_optimiser *optimiser, size_t index) {
    return &optimiser->points.items[index];
}

static size_t budget_left(const ek_optimiser *optimiser) {
    return optimiser->points.capacity - optimiser->points.count;
}

static bool has_best(const ek_optimiser *optimiser) { return optimiser->best != SIZE_MAX; }

static void copy_levels(const ek_optimiser *optimiser, size_t index, int32_t *levels) {
    memcpy(levels, point_at(optimiser, index)->levels, space_of(optimiser)->variable_count * sizeof *levels);
}

/* Far from the target, rough figures will do. */
static double error_wanted(const ek_optimiser *optimiser) {
    return fmax(USUAL_ERROR, point_at(optimiser, optimiser->centre)->worst / 12);
}

static void ask_again(ek_optimiser *optimiser, size_t point, double error) {
    optimiser->round[optimiser->round_count++] = (ek_measurement){point, SIZE_MAX, error};
}

static bool ask_new(ek_optimiser *optimiser, const int32_t *levels, size_t probed) {
    ek_search_points *points = &optimiser->points;
    if (ek_points_find(points, levels) < points->count || !ek_points_add(points, levels)) return false;
    optimiser->round[optimiser->round_count++] = (ek_measurement){points->count - 1, probed, error_wanted(optimiser)};
    return true;
}

bool ek_optimiser_open(ek_optimiser *optimiser, const ek_space *space, size_t budget, uint64_t seed, ek_arena *arena) {
    int32_t levels[EK_MOST_VARIABLES];
    bool is_moved = false;
    for (size_t j = 0; j < space->variable_count; j++) {
        levels[j] = ek_clamp_level(&space->variables[j], 0);
        is_moved |= levels[j] != 0;
    }
    size_t capacity = budget + !is_moved;
    *optimiser =
        (ek_optimiser){.points = {space, arena, ek_arena_alloc(arena, capacity, sizeof(ek_search_point)), 0, capacity},
                       .round = ek_arena_alloc(arena, MOST_ROUND, sizeof *optimiser->round),
                       .random = ek_random_stream(seed, EK_STREAM_STRATEGY, 0),
                       .best = SIZE_MAX,
                       .hollow = SIZE_MAX,
                       .centre_loss = INFINITY,
                       .lowest_loss = INFINITY,
                       .radius = USUAL_RADIUS};
    return !arena->failed && ek_points_add(&optimiser->points, levels);
}

static bool ask_probe(ek_optimiser *optimiser, size_t j, double step) {
    int32_t levels[EK_MOST_VARIABLES];
    copy_levels(optimiser, optimiser->centre, levels);
    int32_t level = ek_clamp_level(&space_of(optimiser)->variables[j], levels[j] + step);
    levels[ek_rival(space_of(optimiser), levels, j)] = 0;
    levels[j] = level;
    return ask_new(optimiser, levels, j);
}

/* The directions are mixed, or an error at the centre would tilt every slope the same way. Where nothing has had any
 * effect, the steps grow. */
static void ask_probes(ek_optimiser *optimiser) {
    const ek_space *space = space_of(optimiser);
    bool is_flat = true, is_noisy = point_at(optimiser, optimiser->centre)->error > 0;
    for (size_t k = 0; k < space->signal_count; k++) is_flat &= optimiser->model.signals[k].covariance == NULL;
    double strides = is_flat ? 1 + 2 * optimiser->probings : is_noisy ? 1 : 0.5;
    for (size_t j = 0, most = (budget_left(optimiser) + 1) / 2;
         j < space->variable_count && optimiser->round_count < most; j++) {
        double step = fmax(1, round(strides * space->variables[j].stride)) *
                      (ek_random_next(&optimiser->random) >> 63 != 0 ? 1 : -1);
        if (!ask_probe(optimiser, j, step)) ask_probe(optimiser, j, -step);
    }
    optimiser->is_probing = optimiser->round_count > 0;
    if (is_noisy && optimiser->is_probing) ask_again(optimiser, optimiser->centre, error_wanted(optimiser));
    optimiser->probings++;
    optimiser->probed_at = optimiser->points.count;
}

static void move_centre(ek_optimiser *optimiser, size_t index) {
    const ek_search_point *point = point_at(optimiser, index);
    if (optimiser->model.signals == NULL)
        ek_model_open(&optimiser->model, space_of(optimiser), optimiser->points.arena, point);
    else if (index != optimiser->centre)
        ek_model_move(&optimiser->model, point->levels);
    optimiser->centre = index;
    optimiser->centre_loss = point->loss;
}

static double cap_of(const ek_optimiser *optimiser) {
    const ek_search_point *best = has_best(optimiser) ? point_at(optimiser, optimiser->best) : NULL;
    return best != NULL ? ek_cost(best->changes, 0.97 * best->size) : INFINITY;
}

/* Says whether it has changed. A closer look can take a point's success away again. */
static bool find_best(ek_optimiser *optimiser) {
    size_t before = optimiser->best;
    optimiser->best = SIZE_MAX;
    for (size_t i = 0; i < optimiser->points.count; i++)
        if (point_at(optimiser, i)->is_met &&
            (!has_best(optimiser) || point_at(optimiser, i)->cost < point_at(optimiser, optimiser->best)->cost))
            optimiser->best = i;
    return optimiser->best != before;
}

static size_t best_of_round(const ek_optimiser *optimiser) {
    size_t found = SIZE_MAX;
    for (size_t i = 0; i < optimiser->round_count; i++) {
        const ek_search_point *point = point_at(optimiser, optimiser->round[i].point);
        if (point->latest != NULL && point->cost < cap_of(optimiser) &&
            (found == SIZE_MAX || point->loss < point_at(optimiser, found)->loss))
            found = optimiser->round[i].point;
    }
    return found;
}

/* A search among cheaper points starts from the best, and takes any step that stays near the target. */
static void return_to_best(ek_optimiser *optimiser) {
    move_centre(optimiser, optimiser->best);
    optimiser->centre_loss = NEAR_LOSS;
    optimiser->stalls = 0;
    optimiser->radius = fmax(optimiser->radius, USUAL_RADIUS);
}

/* After several stalls it takes a step that is worse, to get out of a hollow. */
static void choose_centre(ek_optimiser *optimiser) {
    if (find_best(optimiser) && has_best(optimiser)) {
        optimiser->idle_rounds = 0;
        return_to_best(optimiser);
        return;
    }
    if (optimiser->model.signals != NULL && optimiser->centre != optimiser->best)
        optimiser->centre_loss = point_at(optimiser, optimiser->centre)->loss;
    size_t found = best_of_round(optimiser);
    double loss = found != SIZE_MAX ? point_at(optimiser, found)->loss : INFINITY;
    bool has_gained = loss < 0.95 * optimiser->centre_loss;
    if (optimiser->has_proposed) {
        optimiser->radius =
            has_gained ? fmin(WIDEST_RADIUS, optimiser->radius * 1.5) : fmax(NARROWEST_RADIUS, optimiser->radius * 0.6);
        optimiser->stalls = has_gained ? 0 : optimiser->stalls + 1;
    }
    bool is_stuck = optimiser->stalls >= STALLS_TO_LEAVE && found != SIZE_MAX;
    if (loss < optimiser->centre_loss || is_stuck) move_centre(optimiser, found);
    if (is_stuck) optimiser->stalls = 0;
    if (is_stuck) optimiser->radius = USUAL_RADIUS;
}

static void learn(ek_optimiser *optimiser) {
    const ek_search_point *centre = point_at(optimiser, optimiser->centre);
    size_t before = optimiser->centre;
    for (size_t i = 0; optimiser->is_probing && i < optimiser->round_count; i++) {
        const ek_search_point *probe = point_at(optimiser, optimiser->round[i].point);
        if (optimiser->round[i].probed != SIZE_MAX && probe->latest != NULL)
            ek_model_probe(&optimiser->model, optimiser->round[i].probed, centre, probe);
    }
    choose_centre(optimiser);
    if (optimiser->model.signals == NULL) return;
    bool has_seen_centre = false;
    for (size_t i = 0; !optimiser->is_probing && i < optimiser->round_count; i++) {
        const ek_search_point *point = point_at(optimiser, optimiser->round[i].point);
        if (point->latest != NULL) ek_model_observe(&optimiser->model, point);
        has_seen_centre |= optimiser->round[i].point == optimiser->centre;
    }
    if (optimiser->centre != before && !has_seen_centre)
        ek_model_observe(&optimiser->model, point_at(optimiser, optimiser->centre));
}

/* The cheapest point that may be met gets more games, if that would tell. */
static void ask_closer_look(ek_optimiser *optimiser) {
    const ek_search_point *found = NULL;
    double cap = has_best(optimiser) ? point_at(optimiser, optimiser->best)->cost : INFINITY;
    for (size_t i = 0; i < optimiser->points.count; i++) {
        const ek_search_point *point = point_at(optimiser, i);
        bool is_open = point->may_be_met && !point->is_met && point->measured < MOST_MEASUREMENTS && point->cost < cap;
        if (is_open && point->worst < (point->measured == 1 ? 1.15 : 1) &&
            (found == NULL || point->worst < found->worst))
            found = point;
    }
    if (found != NULL)
        ask_again(optimiser, (size_t)(found - optimiser->points.items), fmax(FINEST_ERROR, found->error / 3));
}

/* For when the model has nothing new to say. The changes grow from try to try, so in a small space it tries them all.
 */
static bool ask_at_random(ek_optimiser *optimiser) {
    const ek_space *space = space_of(optimiser);
    for (size_t tries = 0; tries < 400; tries++) {
        int32_t levels[EK_MOST_VARIABLES];
        copy_levels(optimiser, optimiser->centre, levels);
        for (size_t edits = 0; edits < 2 + tries / 8 + optimiser->points.count / 32; edits++) {
            size_t j = (size_t)ek_random_below(&optimiser->random, space->variable_count);
            const ek_variable *variable = &space->variables[j];
            levels[ek_rival(space, levels, j)] = 0;
            levels[j] = variable->low +
                        (int32_t)ek_random_below(&optimiser->random, (uint32_t)(variable->high - variable->low + 1));
        }
        if (ask_new(optimiser, levels, SIZE_MAX)) return true;
    }
    return false;
}

/* One careful step, one bold and thrifty, and one between them. */
static void ask_proposals(ek_optimiser *optimiser) {
    const ek_proposal_style styles[BATCH] = {{.radius = 1, .caution = 1, .thrift = 0.01, .aim = 0.6},
                                             {.radius = 1, .caution = 0.3, .thrift = 0.15, .aim = 0.75},
                                             {.radius = 2, .caution = 0.02, .thrift = 0.5, .aim = 0.9}};
    bool has_model = optimiser->model.signals != NULL;
    for (size_t i = 0; i < BATCH && budget_left(optimiser) > 0; i++) {
        int32_t levels[EK_MOST_VARIABLES];
        ek_proposal_style style = styles[i];
        style.radius *= optimiser->radius;
        style.cap = cap_of(optimiser);
        style.avoids_failures = !has_best(optimiser) && point_at(optimiser, optimiser->centre)->worst < NEAR_WORST;
        if (has_best(optimiser) && i > 0 && optimiser->idle_rounds < PATIENCE / 2)
            style.cap = (double)point_at(optimiser, optimiser->best)->changes;
        if (has_model && ek_propose(&optimiser->model, &optimiser->points, style, &optimiser->random, levels)) {
            if (!has_best(optimiser) || ek_model_worst(&optimiser->model, levels) < NEAR_WORST)
                ask_new(optimiser, levels, SIZE_MAX);
        } else if (!has_best(optimiser)) {
            ask_at_random(optimiser);
        }
    }
    optimiser->has_proposed = true;
}

/* Takes back each change in turn, wholly or by a step, unless the model is sure that this cannot work. */
static void ask_undoing(ek_optimiser *optimiser) {
    const ek_space *space = space_of(optimiser);
    const ek_search_point *best = point_at(optimiser, optimiser->best);
    return_to_best(optimiser);
    for (size_t i = 0; i < 2 * space->variable_count; i++) {
        bool is_whole = i < space->variable_count;
        size_t j = is_whole ? i : i - space->variable_count;
        int32_t levels[EK_MOST_VARIABLES], level = best->levels[j], step = 1 + space->variables[j].stride / 32;
        copy_levels(optimiser, optimiser->best, levels);
        levels[j] = ek_clamp_level(&space->variables[j], is_whole || abs(level) < step ? 0
                                                         : level > 0                   ? level - step
                                                                                       : level + step);
        double doubt = best->error > 0 ? (is_whole ? 1.2 : 0.9) : (is_whole ? 3 : 1.5);
        if (ek_model_worst(&optimiser->model, levels) < doubt) ask_new(optimiser, levels, SIZE_MAX);
    }
}

static size_t lowest_point(const ek_optimiser *optimiser) {
    size_t lowest = 0;
    for (size_t i = 1; i < optimiser->points.count; i++)
        if (point_at(optimiser, i)->loss < point_at(optimiser, lowest)->loss) lowest = i;
    return lowest;
}

/* Where the model has stopped gaining, the compass takes over for as long as that gains. */
static void watch_model(ek_optimiser *optimiser) {
    size_t lowest = lowest_point(optimiser);
    double loss = point_at(optimiser, lowest)->loss;
    optimiser->fruitless_rounds += optimiser->has_proposed;
    if (loss < REAL_GAIN * optimiser->lowest_loss) {
        optimiser->lowest_loss = loss;
        optimiser->fruitless_rounds = 0;
    }
    if (optimiser->fruitless_rounds < ROUNDS_TO_COMPASS || !isfinite(loss)) return;
    optimiser->fruitless_rounds = 0;
    optimiser->follows_compass = true;
    ek_compass_start(&optimiser->compass, &optimiser->points, lowest);
}

/* The best of some random points becomes the centre, and is probed afresh. */
static void ask_restart(ek_optimiser *optimiser) {
    for (size_t i = 0; i < BATCH; i++) ask_at_random(optimiser);
    optimiser->stalls = STALLS_TO_LEAVE;
    optimiser->probings = 0;
}

/* A compass that ends twice at one point has found a hollow that the model cannot leave either. */
static void ask_compass(ek_optimiser *optimiser) {
    int32_t levels[EK_MOST_VARIABLES];
    optimiser->follows_compass =
        ek_compass_next(&optimiser->compass, &optimiser->points, levels) && ask_new(optimiser, levels, SIZE_MAX);
    if (optimiser->follows_compass) return;
    bool has_room = budget_left(optimiser) >= RESTART_POINTS_PER_VARIABLE * space_of(optimiser)->variable_count;
    if (optimiser->compass.base == optimiser->hollow && has_room) ask_restart(optimiser);
    optimiser->hollow = optimiser->compass.base;
}

static bool needs_probes(const ek_optimiser *optimiser) {
    size_t count = space_of(optimiser)->variable_count;
    if (optimiser->model.signals == NULL || has_best(optimiser)) return false;
    return optimiser->probings == 0 ||
           (optimiser->stalls >= STALLS_TO_PROBE && optimiser->points.count >= optimiser->probed_at + count &&
            budget_left(optimiser) >= 2 * count);
}

bool ek_optimiser_next(ek_optimiser *optimiser) {
    bool is_first =
        optimiser->round_count == 0 && optimiser->points.count == 1 && point_at(optimiser, 0)->measured == 0;
    if (!is_first) learn(optimiser);
    if (!has_best(optimiser)) watch_model(optimiser);
    optimiser->round_count = 0;
    optimiser->is_probing = optimiser->has_proposed = false;
    if (optimiser->points.arena->failed) return false;
    if (is_first) ask_again(optimiser, 0, 1);
    if (optimiser->round_count == 0) ask_closer_look(optimiser);
    if (optimiser->round_count == 0 && optimiser->follows_compass && !has_best(optimiser)) ask_compass(optimiser);
    if (optimiser->round_count == 0 && needs_probes(optimiser)) ask_probes(optimiser);
    if (optimiser->round_count == 0 && !has_best(optimiser)) ask_proposals(optimiser);
    if (optimiser->round_count > 0 || !has_best(optimiser)) return optimiser->round_count > 0;
    size_t changes = point_at(optimiser, optimiser->best)->changes;
    for (; optimiser->round_count == 0 && changes > 0 && optimiser->idle_rounds < PATIENCE &&
           budget_left(optimiser) > changes + BATCH;
         optimiser->idle_rounds++)
        ask_proposals(optimiser);
    if (optimiser->round_count == 0) ask_undoing(optimiser);
    return optimiser->round_count > 0;
}
