/* What a report is written from, and the estimates that its parts share. */
#ifndef EK_STUDY_REPORT_EVIDENCE_H
#define EK_STUDY_REPORT_EVIDENCE_H

#include "engine/players/preparation.h"
#include "engine/statistics.h"
#include "study/report/report.h"
#include "study/trial/spec.h"

typedef struct {
    const ek_request *request;
    const ek_setup *setup;
    const ek_lineup *lineup;
    const ek_trial_spec *spec;
    const ek_figures *figures;
    const ek_figures *replicas;    /* those of each player that was trained apart, which together make `figures` */
    size_t replica_count;          /* 0 for players that do not train */
    const char *by;                /* what the figures are grouped by, or NULL */
    const ek_proof *proof;         /* where the figures come from one, else NULL */
    const ek_proof *forced_win;    /* where one side is known to have one, else NULL */
    const ek_preparation *players; /* or NULL */
    bool is_equilibrium;
    uint64_t max_turns;
    unsigned choosers; /* a bit for each side that may have met a real choice */
} ek_evidence;

static inline bool ek_is_simulated(const ek_evidence *evidence) { return evidence->figures->games > 0; }

/* The name of an outcome, or "unfinished" for the setup's `outcome_count`. */
const char *ek_outcome_name(const ek_setup *setup, size_t outcome);

double ek_tolerance(const ek_request *request, size_t sides);

/* Whether most games end in a draw, in an outcome that is no side's, or not at all. */
bool ek_is_mostly_unwon(const ek_evidence *evidence);

/* `outcome` may be the setup's `outcome_count`, which stands for unfinished games. */
ek_estimate ek_outcome_estimate(const ek_evidence *evidence, size_t outcome);
ek_estimate ek_edge_estimate(const ek_evidence *evidence);
ek_estimate ek_mean_estimate(const ek_evidence *evidence, const ek_measure_figures *measure);
ek_estimate ek_stddev_estimate(const ek_evidence *evidence, const ek_measure_figures *measure);
ek_estimate ek_share_estimate(const ek_evidence *evidence, const ek_measure_figures *measure);
ek_estimate ek_quantile_estimate(const ek_evidence *evidence, const ek_measure_figures *measure, double level);

/* Any of the four above, allowing for the luck of training as the first two do; or an extreme, which in a simulation
 * is that of the games played. `measure` may be NULL. */
ek_estimate ek_part_estimate(const ek_evidence *evidence, const ek_measure_figures *measure, ek_measure_part part);

/* The lowest value that at least `level` of the games do not exceed, or NaN where that lies in the tail. */
double ek_quantile(const ek_measure_figures *measure, double level);

/* Whether the whole interval lies inside the bounds, outside them, or neither. */
ek_standing ek_judge(const ek_evidence *evidence, ek_estimate estimate, double min, double max);

/* Whether each of these counts' intervals lies within `precision` of its estimate. */
bool ek_precision_met(const uint64_t *counts, size_t outcomes, uint64_t unfinished, double confidence,
                      double precision);

#endif
