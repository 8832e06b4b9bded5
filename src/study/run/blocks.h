/* Which of a simulation's blocks are out, and what those that are back came to. Results arrive in any order, but are
 * folded only into an unbroken prefix. So a stop for `precision`, a checkpoint and the first of several faults are the
 * same however the work was shared. One thread at a time. */
#ifndef EK_STUDY_RUN_BLOCKS_H
#define EK_STUDY_RUN_BLOCKS_H

#include "study/run/schedule.h"
#include "study/trial/trial.h"

typedef struct {
    const ek_trial *trial;
    ek_schedule schedule;
    ek_sample sample;              /* of the prefix */
    uint64_t folded;               /* blocks in the prefix */
    uint64_t issued, stop;         /* no block is handed out past the next stop, so none is wasted */
    uint64_t games_back;           /* in the prefix or not */
    struct ek_block_range *ranges; /* the blocks from `folded` to `issued`, in order */
    double began;                  /* on ek_now's clock */
    bool is_out_of_time, finished;
    uint64_t fault_at; /* the first block known to fail, or UINT64_MAX */
    ek_error fault;
} ek_block_tracker;

/* Borrows the prepared trial. */
void ek_blocks_open(ek_block_tracker *tracker, const ek_trial *trial);
void ek_blocks_close(ek_block_tracker *tracker);

/* Starts from a checkpoint's prefix, and takes over `sample`. False, with no change, if it does not fit the schedule.
 */
bool ek_blocks_resume(ek_block_tracker *tracker, uint64_t blocks, ek_sample *sample);

bool ek_blocks_are_left(const ek_block_tracker *tracker);

/* Hands out up to `most` blocks in a row. False only without memory, given that it has blocks. */
bool ek_blocks_take(ek_block_tracker *tracker, uint64_t most, bool leased, uint64_t *first, uint64_t *count);
bool ek_blocks_are_leased(const ek_block_tracker *tracker, uint64_t first, uint64_t count);

/* Each ends the time out of the blocks that were taken from `first`. Folding takes over `sample`. */
void ek_blocks_give_back(ek_block_tracker *tracker, uint64_t first);
void ek_blocks_fold(ek_block_tracker *tracker, uint64_t first, ek_sample *sample);
void ek_blocks_fail(ek_block_tracker *tracker, uint64_t first, const ek_error *fault);

/* Once `finished`: false, with the fault, if there is no answer. */
bool ek_blocks_succeeded(const ek_block_tracker *tracker, ek_error *error);

/* Whether the sample is one that these blocks could have given. */
bool ek_blocks_fit(const ek_block_tracker *tracker, uint64_t first, uint64_t count, const ek_sample *sample);

/* How many games it is likely to play in all. */
double ek_blocks_expected_games(const ek_block_tracker *tracker);

/* Plays blocks into `sample`. It reads only what never changes, so any thread may call it at any time. */
bool ek_blocks_play(const ek_block_tracker *tracker, uint64_t first, uint64_t count, ek_sample *sample,
                    const ek_budget *budget, ek_error *error);

#endif
