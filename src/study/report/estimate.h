/* A figure with its interval, and how that stands against bounds. */
#ifndef EK_STUDY_REPORT_ESTIMATE_H
#define EK_STUDY_REPORT_ESTIMATE_H

#include <math.h>

#include "study/codec.h"

/* An exact figure's interval is the figure itself. An unknown figure is NaN, and an open end is infinite. */
typedef struct {
    double value, low, high;
} ek_estimate;

#define EK_UNKNOWN ((ek_estimate){NAN, NAN, NAN})

static inline ek_estimate ek_exactly(double value) { return (ek_estimate){value, value, value}; }

typedef enum { EK_MET, EK_MISSED, EK_UNDECIDED, EK_STANDING_COUNT } ek_standing;
extern const char *const ek_standing_names[EK_STANDING_COUNT];

/* The standing of two conditions that must both hold. */
ek_standing ek_standing_of_both(ek_standing first, ek_standing second);

/* Adds `[low, high]`. An open end is null. */
void ek_put_interval(ek_arena *arena, ek_value *parent, const char *name, ek_estimate estimate);

ek_estimate ek_code_estimate(ek_codec *codec, ek_estimate estimate);

#endif
