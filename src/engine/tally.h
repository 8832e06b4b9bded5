/* What a block of games came to. It holds only integers, so merging is exact and gives the same in any order. */
#ifndef EK_TALLY_H
#define EK_TALLY_H

#include "base/bytes.h"
#include "base/random.h"

enum {
    EK_MAX_SIDES = 8,
    EK_MAX_OUTCOMES = EK_MAX_SIDES + 1 + 64, /* the sides, the draw, and a game's own */
    EK_MAX_MEASURES = 32,                    /* a game's own, besides the turns */
    EK_MAX_NAME = 64,                        /* bytes in the name of a side, an outcome or a measure */
    EK_MAX_VALUES = 10000                    /* in one distribution */
};

#define EK_TURNS "turns"

/* How one game ended. The names are borrowed until the next call on the instance that gave them. */
typedef struct {
    size_t outcome;
    size_t measure_count;
    struct {
        const char *name;
        int64_t value; /* within +-2^31 */
    } measures[EK_MAX_MEASURES];
} ek_ending;

typedef struct {
    int64_t value;
    uint64_t count;
} ek_bin;

typedef struct {
    char name[EK_MAX_NAME + 1];
    uint64_t count;
    int64_t max;
    ek_int128 sum;
    ek_uint128 sum_of_squares;
    ek_bin *bins; /* the lowest EK_MAX_VALUES values, ascending; the rest of `count` is the tail */
    size_t bin_count, bin_capacity;
} ek_measure_tally;

/* All zeros is an empty tally. Measures are kept by name, in no fixed order, since a script names them as it plays. */
typedef struct {
    uint64_t outcomes[EK_MAX_OUTCOMES];
    uint64_t unfinished;
    size_t measure_count;
    ek_measure_tally measures[EK_MAX_MEASURES + 1];
    bool out_of_memory, too_many_measures; /* sticky; whoever folds the tally checks them */
} ek_tally;

/* Counts `games` finished games in which the measure had this value. Ascending values are the quickest. */
void ek_tally_add_measure(ek_tally *tally, const char *name, int64_t value, uint64_t games);

/* Counts one finished game: its outcome, its turns and its measures. */
void ek_tally_add_game(ek_tally *tally, const ek_ending *ending, uint64_t turns);

const ek_measure_tally *ek_tally_find(const ek_tally *tally, const char *name); /* or NULL */
uint64_t ek_tally_games(const ek_tally *tally);
void ek_tally_merge(ek_tally *into, const ek_tally *from);

/* Equal tallies pack to equal bytes. Unpacking fills an empty tally and is safe on any bytes; free it either way. */
void ek_tally_pack(const ek_tally *tally, ek_bytes *out);
bool ek_tally_unpack(ek_reader *reader, ek_tally *tally);

/* Leaves an empty tally. */
void ek_tally_free(ek_tally *tally);

#endif
