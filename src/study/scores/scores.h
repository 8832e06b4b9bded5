/* What each side gets from a game under one lineup: its share of the wins, where with two or more sides a game that
 * nobody wins is split evenly; or the measure that it plays for, counted so that more is better for it. */
#ifndef EK_STUDY_SCORES_SCORES_H
#define EK_STUDY_SCORES_SCORES_H

#include "engine/restrictions/usage.h"
#include "study/report/conditions.h"
#include "study/report/warnings.h"

/* Game n belongs to batch n modulo this. Trials with one seed have the same dice in each batch, so their differences
 * can be taken batch by batch. It is a multiple of the replicas, so a batch has one trained player. */
enum { EK_BATCHES = 28 };

typedef struct {
    ek_conditions conditions;
    uint64_t games;     /* 0 where it was solved */
    double error_bound; /* where it was */
    bool is_equilibrium;
    size_t replicas;
    double means[EK_MAX_SIDES];
    double *batches; /* of a simulation: the means, by side and then batch */
    size_t batch_values;
    double overruled; /* picks a game at which an own strategy asked for a removed option */
    bool has_usage;   /* it was solved with an EK_WATCH */
    ek_usage usage;
    const ek_warning *warnings;
} ek_scores;

void ek_code_scores(ek_codec *codec, ek_scores *scores);
void ek_code_usage(ek_codec *codec, ek_usage *usage);

/* "exact", "equilibrium" or "simulation". */
const char *ek_scores_method(bool is_simulated, bool is_equilibrium);

#endif
