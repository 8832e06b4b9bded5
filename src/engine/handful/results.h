/* Lists the distinct results of a handful, each with its chance. */
#ifndef EK_HANDFUL_RESULTS_H
#define EK_HANDFUL_RESULTS_H

#include "base/bytes.h"
#include "engine/handful/handful.h"

/* All zeros is ready to start. Its memory serves one handful after another. */
typedef struct {
    uint64_t count;        /* of results; only known to be above `most` where it is */
    const int64_t *result; /* the current one, with ek_handful_width numbers */
    double chance;         /* of that; it may underflow to 0 */
    unsigned roundings;    /* at most this many went into any chance */

    /* The rest is private. */
    ek_handful handful; /* which points into `given` */
    uint64_t total, index;
    ek_bytes given;               /* the weights or the values */
    ek_bytes numbers;             /* of the result */
    ek_bytes sums, spare, merged; /* tables of sums with their chances */
    bool has_sums;                /* `sums` is that of `handful` */
} ek_handful_results;

/* Counts the results, and stands on the first unless there are more than `most`. It copies the handful. */
bool ek_handful_results_first(ek_handful_results *results, const ek_handful *handful, uint64_t most,
                              const ek_budget *budget, ek_error *error);

bool ek_handful_results_are_of(const ek_handful_results *results, const ek_handful *handful);

/* Moves on, or gives false after the last result. */
bool ek_handful_results_next(ek_handful_results *results);

void ek_handful_results_free(ek_handful_results *results);

#endif
