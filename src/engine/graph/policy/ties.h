/* Whether a measure is an accident of how `best` breaks ties. A side that plays for the win is indifferent between
 * options with the same chance, but a score is not: among those options alone, the mean of each measure is pushed as
 * far up and down as it will go. */
#ifndef EK_GRAPH_TIES_H
#define EK_GRAPH_TIES_H

#include "engine/graph/policy/policy_iteration.h"
#include "engine/warnings.h"

/* All zeros where there is nothing to warn of. */
typedef struct {
    unsigned sides; /* a bit for each side with ties */
    ek_measure_name measure;
    bool can_rise; /* or else fall, by over a tenth of its standard deviation */
} ek_tie_break;

/* The iteration holds the picks and values of play for the win, and has them again afterwards. This is only advice: it
 * spends none of the caller's steps, and gives up where it would take far longer than the solve or not fit. */
bool ek_find_tie_break(ek_policy_iteration *iteration, const ek_setup *setup, const ek_lineup *lineup,
                       ek_tie_break *found);

/* Adds `tie-break`, unless nothing was found. */
void ek_warn_of_tie_break(const ek_tie_break *found, const ek_setup *setup, ek_warnings *warnings);

#endif
