/* What the optimiser knows of a problem. It moves variables over whole levels, until every signal lies in its band. */
#ifndef EK_STUDY_TASKS_TUNE_OPTIMISER_SPACE_H
#define EK_STUDY_TASKS_TUNE_OPTIMISER_SPACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EK_MOST_VARIABLES = 256 };

/* Level 0 is the game as it stands, and may lie outside the range. */
typedef struct {
    int32_t low, high;
    int32_t stride; /* a step that is neither tiny nor drastic */
    double pivot;   /* for a positive quantity, its present size in levels; else 0 */
    double size;    /* of a change by one level */
    unsigned group; /* of switches of which at most one is on, for a choice among names; or 0 */
} ek_variable;

typedef struct {
    const ek_variable *variables;
    size_t variable_count;
    const bool *is_one_sided; /* for each signal: only a high value is bad */
    size_t signal_count;
} ek_space;

/* A signal as it was measured, scaled so that its band ends at 1 and -1. */
typedef struct {
    double value;
    double error; /* the standard error; 0 where it is exact */
    double limit; /* 1, less the room that confirming it will take */
} ek_reading;

/* How far a level is from 0, in strides. Effects are closer to linear in this than in the level, since one more counts
 * for less where there are many. */
double ek_coordinate(const ek_variable *variable, int32_t level);

int32_t ek_clamp_level(const ek_variable *variable, double level);

/* The switch of the same group that is on, and must go off before this one goes on; else `variable` itself. */
size_t ek_rival(const ek_space *space, const int32_t *levels, size_t variable);

/* It orders rule sets by how many changes they make, and then by their size. */
static inline double ek_cost(size_t changes, double size) {
    return (double)changes + size / (size + (double)changes + 1);
}

static inline double ek_magnitude(const ek_space *space, size_t signal, double value) {
    return value >= 0 ? value : space->is_one_sided[signal] ? 0 : -value;
}

#endif
