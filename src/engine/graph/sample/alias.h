/* Walker's alias method: a loaded die for each state, so that a turn is one random word and one look-up. Its faces are
 * equally likely, and each has two results with a threshold between them. A result is the next state's die. The word
 * times the number of faces gives the face in its high half, and a fraction for the threshold in its low half. So the
 * only bias is that of the doubles behind the thresholds: about 1e-16. */
#ifndef EK_GRAPH_ALIAS_H
#define EK_GRAPH_ALIAS_H

#include "engine/graph/solve/markov.h"

/* Either a die, as its first face and a code for its number of faces, or else a stop. */
typedef uint32_t ek_die;

enum { EK_DIE_CODE_BITS = 5, EK_DIE_CODE_MASK = (1 << EK_DIE_CODE_BITS) - 1, EK_STOP_CODE = 0 };

typedef struct {
    uint64_t threshold;
    ek_die results[2]; /* below the threshold, and from it on */
} ek_face;

typedef struct {
    ek_face *faces;
    uint32_t (*rewards)[2]; /* by face and result, where there are counters; else NULL */
    ek_die beginning;
    ek_die *of_state; /* by the Markov chain's state, ascending; a chain keeps it only for EK_CHAIN_CHANCES */
} ek_alias_tables;

/* The number of faces for each code. */
extern const uint32_t ek_die_sizes[EK_DIE_CODE_MASK + 1];

bool ek_alias_tables_make(ek_work *work, const ek_markov *markov, ek_alias_tables *dice);

static inline bool ek_is_stop(ek_die die) { return (die & EK_DIE_CODE_MASK) == EK_STOP_CODE; }

/* 0 for endless play, and n + 1 for ending n. */
static inline uint32_t ek_stop_number(ek_die stop) { return stop >> EK_DIE_CODE_BITS; }

/* A die that has been thrown but not yet read, so that its face can be fetched from memory in the meantime. */
typedef struct {
    const ek_face *face;
    uint64_t fraction;
} ek_throw;

/* A stop may be thrown too, to save a test, but not read. */
static inline ek_throw ek_throw_die(const ek_face *faces, ek_die die, uint64_t word) {
    ek_uint128 product = (ek_uint128)word * ek_die_sizes[die & EK_DIE_CODE_MASK];
    const ek_face *face = &faces[(die >> EK_DIE_CODE_BITS) + (uint64_t)(product >> 64)];
    __builtin_prefetch(face);
    return (ek_throw){face, (uint64_t)product};
}

static inline size_t ek_thrown_result(ek_throw thrown) { return thrown.fraction >= thrown.face->threshold; }

static inline ek_die ek_read_throw(ek_throw thrown) { return thrown.face->results[ek_thrown_result(thrown)]; }

#endif
