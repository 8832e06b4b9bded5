/* Which of a simulation's blocks are out, and what those that are back came to. Results arrive in any order, but are
 * folded only into an unbroken prefix. So a stop for `precision`, a checkpoint and the first of several faults are the
 * same however the work was shared. One thread at a time. */
#ifndef EK_STUDY_RUN_LEDGER_H
#define EK_STUDY_RUN_LEDGER_H

#include "study/run/schedule.h"
#include "study/trial/trial.h"

typedef struct {
    const ek_trial *trial;
    ek_schedule schedule;
    ek_tally tally;        /* of the prefix */
    uint64_t folded;       /* blocks in the prefix */
    uint64_t issued, stop; /* no block is handed out past the next stop, so none is wasted */
    uint64_t games_back;   /* in the prefix or not */
    struct ek_span *spans; /* the blocks from `folded` to `issued`, in order */
    bool finished;
    uint64_t fault_at; /* the first block known to fail, or UINT64_MAX */
    ek_error fault;
} ek_ledger;

/* Borrows the prepared trial. */
void ek_ledger_open(ek_ledger *ledger, const ek_trial *trial);
void ek_ledger_close(ek_ledger *ledger);

/* Starts from a checkpoint's prefix, and takes over `tally`. False, with no change, if it does not fit the schedule. */
bool ek_ledger_resume(ek_ledger *ledger, uint64_t blocks, ek_tally *tally);

bool ek_ledger_has_blocks(const ek_ledger *ledger);

/* Hands out up to `most` blocks in a row. False only without memory, given that it has blocks. */
bool ek_ledger_take(ek_ledger *ledger, uint64_t most, bool lent, uint64_t *first, uint64_t *count);
bool ek_ledger_is_lent(const ek_ledger *ledger, uint64_t first, uint64_t count);

/* Each ends the time out of the blocks that were taken from `first`. Folding takes over `tally`. */
void ek_ledger_give_back(ek_ledger *ledger, uint64_t first);
void ek_ledger_fold(ek_ledger *ledger, uint64_t first, ek_tally *tally);
void ek_ledger_fail(ek_ledger *ledger, uint64_t first, const ek_error *fault);

/* Once `finished`: false, with the fault, if there is no answer. */
bool ek_ledger_succeeded(const ek_ledger *ledger, ek_error *error);

/* Whether the tally is one that these blocks could have given. */
bool ek_ledger_fits(const ek_ledger *ledger, uint64_t first, uint64_t count, const ek_tally *tally);

/* How many games it is likely to play in all. */
double ek_ledger_expected_games(const ek_ledger *ledger);

/* Plays blocks into `tally`. It reads only what never changes, so any thread may call it at any time. */
bool ek_ledger_play(const ek_ledger *ledger, uint64_t first, uint64_t count, ek_tally *tally, const ek_budget *budget,
                    ek_error *error);

#endif
