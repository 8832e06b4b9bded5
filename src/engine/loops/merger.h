/* An oracle in front of an explorer's, which shows it a loop of dice that has no end as a single spin among the loop's
 * exits. Followed draw by draw, "roll until a six" would branch five ways at every roll. */
#ifndef EK_LOOPS_MERGER_H
#define EK_LOOPS_MERGER_H

#include "engine/game.h"
#include "engine/graph/work.h"

typedef struct ek_loop_merger ek_loop_merger;

typedef struct {
    bool has_rest; /* the spin has a branch for the runs that were too rare to follow; else it omits them */
    bool keeps_paths_to_choices; /* a loop that leads to a choice is not merged */
    uint64_t most_runs;          /* for one loop, where that is less than the merger's own limit; or 0 */
} ek_merging;

/* Opens an instance of its own. Borrows its arguments until it is closed. */
ek_loop_merger *ek_merger_open(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, ek_merging merging);
void ek_merger_close(ek_loop_merger *merger); /* accepts NULL */

/* The oracle for one run from `state`, or of `begin` where that is NULL. `outer` must take handfuls. A failure of the
 * merger's own stops the run, with the work's error filled. */
ek_oracle *ek_merger_start(ek_loop_merger *merger, ek_oracle *outer, const uint8_t *state, size_t size);

typedef struct {
    bool truncated;    /* it was stopped, since the spin took the branch for the rest */
    double left_out;   /* the chances of that rest, over the loops that it went through */
    uint64_t own_runs; /* that it took to find their exits */
} ek_merged_run;

ek_merged_run ek_merger_last_run(const ek_loop_merger *merger);

#endif
