/* Finds out with one run that a turn has no end, as when a six always rolls again. The depth-first search would find
 * that too, but only after listing all that can follow each of a thousand sixes. */
#ifndef EK_GRAPH_PROBE_H
#define EK_GRAPH_PROBE_H

#include "engine/graph/explore/path.h"
#include "engine/players/lineup.h"

/* An oracle that answers along the path, and then repeats its last `period` answers for as long as they fit. It stops
 * the turn where they do not, or once it has been asked EK_MAX_TURN_DEPTH questions. */
typedef struct {
    ek_oracle oracle;
    const ek_path *path;
    const ek_lineup *lineup;
    size_t period, asked;
} ek_probe;

ek_probe ek_probe_of(const ek_path *path, size_t period, const ek_lineup *lineup);

static inline bool ek_probe_found_no_end(const ek_probe *probe) { return probe->asked > EK_MAX_TURN_DEPTH; }

#endif
