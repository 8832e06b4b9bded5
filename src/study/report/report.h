/* The report: one result for every game and method. Sweeps and tunes read this struct, and the reply and the CSV
 * columns are written from it. */
#ifndef EK_STUDY_REPORT_REPORT_H
#define EK_STUDY_REPORT_REPORT_H

#include "engine/tally/figures.h"
#include "study/report/conditions.h"
#include "study/report/estimate.h"
#include "study/report/warnings.h"

typedef enum { EK_FAIR, EK_UNFAIR, EK_TOO_CLOSE, EK_NOT_A_CONTEST, EK_FAIRNESS_COUNT } ek_fairness;
extern const char *const ek_fairness_names[EK_FAIRNESS_COUNT];

typedef struct {
    ek_fairness status;
    const char *favours; /* or NULL */
    ek_estimate edge;
    const char *forced_win; /* the side that has one, or NULL */
    const char *summary;
} ek_verdict;

typedef struct {
    bool is_set;
    const char *outcome; /* NULL where the target is a fair game */
    double probability;
    double miss;
    ek_standing status;
} ek_target_result;

typedef struct {
    const char *name; /* of the column */
    ek_estimate figure;
    bool has_interval;
    double min, max;
    ek_standing status;
    bool hangs_on_unfinished; /* the finished games alone would have decided it */
    const char *summary;
} ek_check;

typedef struct {
    const char *name;
    ek_estimate probability;
    uint64_t count;
} ek_outcome_result;

typedef enum {
    EK_PART_MEAN,
    EK_PART_STDDEV,
    EK_PART_MIN,
    EK_PART_MEDIAN,
    EK_PART_P90,
    EK_PART_MAX,
    EK_PART_SHARE,
    EK_MEASURE_PART_COUNT
} ek_measure_part;
extern const char *const ek_measure_parts[EK_MEASURE_PART_COUNT];

typedef struct {
    const char *name;
    bool is_known;                       /* false for one that the game declares and no finished game had */
    double parts[EK_MEASURE_PART_COUNT]; /* NaN for a quantile in the tail, and for a `max` that there is not */
    ek_estimate mean;
    ek_point *points; /* the distribution, where it was asked for */
    size_t point_count;
    double tail;
    double error_bound; /* on the mean of the measure that a solve plays for; else NaN */
} ek_measure_result;

/* The outcomes and measures of all games, or of a group of them. */
typedef struct {
    ek_outcome_result *outcomes; /* the sides, the draw, the game's own, and last the unfinished games */
    size_t outcome_count;
    ek_measure_result *measures; /* the turns, the game's declared ones in their order, and the rest by name */
    size_t measure_count;
} ek_breakdown;

typedef struct {
    const ek_value *value; /* an outcome's name, a measure's lowest value, or null for the games without it */
    ek_estimate share;     /* of all games */
    ek_breakdown breakdown;
} ek_group;

typedef enum { EK_BY_SIMULATION, EK_BY_SOLVER, EK_BY_PROOF, EK_BY_EQUILIBRIUM, EK_SOURCE_COUNT } ek_report_source;

typedef struct {
    ek_conditions conditions;
    ek_report_source source;
    uint64_t games, seed, max_turns; /* of a simulation */
    double precision;                /* 0 unless a simulation had one */
    bool precision_met;
    double error_bound; /* of any other source */
    uint64_t states;
    double confidence, tolerance;

    ek_breakdown all;
    bool has_distributions;
    const char *by; /* or NULL */
    uint64_t group_width;
    ek_group *groups;
    size_t group_count;

    ek_verdict verdict;
    ek_target_result target;
    ek_check *checks;
    size_t check_count;
    const ek_warning *warnings; /* the first, or NULL */
    const ek_value *details;    /* further members, which only their source understands; or NULL */
} ek_report;

static inline double ek_unfinished_share(const ek_breakdown *games) {
    return games->outcomes[games->outcome_count - 1].probability.value;
}

static inline double ek_report_unfinished(const ek_report *report) { return ek_unfinished_share(&report->all); }

/* The outcomes that a reply lists, which leaves out the unfinished games where there are none. */
static inline size_t ek_listed_outcomes(const ek_breakdown *games) {
    return games->outcome_count - (ek_unfinished_share(games) > 0 ? 0 : 1);
}

const char *ek_report_method(const ek_report *report);

/* The standing of all its checks together. */
ek_standing ek_report_checks_standing(const ek_report *report);

void ek_code_report(ek_codec *codec, ek_report *report);

#endif
