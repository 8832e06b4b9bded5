/* What a block of games came to. It holds only integers, so merging is exact and gives the same in any order. */
#ifndef EK_ENGINE_TALLY_TALLY_H
#define EK_ENGINE_TALLY_TALLY_H

#include "base/bytes.h"
#include "base/error.h"
#include "engine/tally/counters.h"
#include "engine/tally/grouping.h"
#include "engine/tally/histogram.h"

enum {
    EK_MAX_SIDES = 16,
    EK_MAX_OUTCOMES = EK_MAX_SIDES + 1 + 64,                    /* the sides, the draw, and a game's own */
    EK_MAX_MEASURES = 32,                                       /* that endings may name */
    EK_MAX_ALL_MEASURES = 1 + EK_MAX_MEASURES + EK_MAX_COUNTERS /* with the turns and the counters */
};

#define EK_TURNS "turns"

/* How one game ended. The names are borrowed until the next call on the instance that gave them. */
typedef struct {
    size_t outcome;
    uint32_t sharers; /* a bit for each side that shared the win before `outcome` was drawn from them; else 0 */
    size_t measure_count;
    struct {
        const char *name;
        int64_t value; /* within EK_MAX_MEASURE_VALUE */
    } measures[EK_MAX_MEASURES];
} ek_ending;

/* A finished game's turns, counter or measure of this name; 0 where it has none. `counters` may be NULL. */
int64_t ek_game_measure(const char *name, const ek_ending *ending, uint64_t turns, const ek_counters *counters);

/* All zeros is an empty tally. Measures are kept by name, in no fixed order, since a script names them as it plays. */
typedef struct {
    uint64_t outcomes[EK_MAX_OUTCOMES];
    uint64_t unfinished;
    unsigned notices; /* the EK_NOTICE_ bits of any game played */
    ek_names names;
    ek_measure_tally *measures;          /* by the number of their name */
    size_t measure_count, counter_count; /* the first includes the second */

    char by[EK_MAX_NAME + 1];      /* what the finished games are grouped by, or "" */
    struct ek_tally_group *groups; /* ascending */
    size_t group_count;
    int64_t group_width;

    /* Sticky, for ek_tally_check. */
    bool out_of_memory, too_many_measures, too_many_counters;
    char clash[EK_MAX_NAME + 1]; /* a name that is both a counter's and an ending's */
} ek_tally;

typedef struct ek_tally_group {
    int64_t value; /* an outcome, the lowest value of a range, or EK_NO_VALUE */
    ek_tally tally;
} ek_tally_group;

/* Makes an empty tally group its games too, by EK_BY_OUTCOME or a measure. Only whole games may then be added. */
void ek_tally_group_by(ek_tally *tally, const char *by);

static inline bool ek_tally_is_grouped(const ek_tally *tally) { return tally->by[0] != '\0'; }

/* Counts `games` finished games in which the measure had this value. Ascending values are the quickest. */
void ek_tally_add_measure(ek_tally *tally, const char *name, int64_t value, uint64_t games);

/* Counts one finished game: its outcome, its turns, its measures and its counters, which may be NULL. */
void ek_tally_add_counted_game(ek_tally *tally, const ek_ending *ending, uint64_t turns, const ek_counters *counters);

static inline void ek_tally_add_game(ek_tally *tally, const ek_ending *ending, uint64_t turns) {
    ek_tally_add_counted_game(tally, ending, turns, NULL);
}

const ek_measure_tally *ek_tally_find(const ek_tally *tally, const char *name); /* or NULL */
uint64_t ek_tally_games(const ek_tally *tally);

/* An empty `into` takes on the grouping of `from`. */
void ek_tally_merge(ek_tally *into, const ek_tally *from);

/* False, with the reason, if anything could not be counted. Call it before a tally is packed or reported. */
bool ek_tally_check(const ek_tally *tally, ek_error *error);

/* Fills `error` for a name that a game both counts and returns at its end. Returns false. */
bool ek_fail_counted_and_returned(const char *name, ek_error *error);

/* Equal tallies pack to equal bytes. Unpacking fills an empty tally and is safe on any bytes; free it either way. */
void ek_tally_pack(const ek_tally *tally, ek_bytes *out);
bool ek_tally_unpack(ek_reader *reader, ek_tally *tally);

/* The measure of this name, which is added, empty, if it is new. NULL after a failure, which is sticky. */
ek_measure_tally *ek_tally_measure(ek_tally *tally, const ek_symbol *name, bool is_counter);

/* Leaves an empty tally. */
void ek_tally_free(ek_tally *tally);

#endif
