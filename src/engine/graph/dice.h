/* A die for each state, whose faces lead straight to the next state's die, so that a turn is one random word and one
 * look-up. A face has two results and a threshold between them (Walker's alias method), which fits any chances into
 * equally likely faces. The word's product with the number of faces gives the face in its high half and the fraction
 * for the threshold in its low half, so the only bias is that of the doubles behind it: about 1e-16. */
#ifndef EK_CHAIN_DICE_H
#define EK_CHAIN_DICE_H

#include "engine/graph/markov.h"

/* Either a die, as its first face and a code for its number of faces, or else a stop. */
typedef uint32_t ek_die;

enum { EK_DIE_CODE_BITS = 5, EK_DIE_CODE_MASK = (1 << EK_DIE_CODE_BITS) - 1, EK_STOP_CODE = 0 };

typedef struct {
    uint64_t threshold;
    ek_die results[2]; /* below the threshold, and from it on */
} ek_face;

typedef struct {
    ek_face *faces;
    ek_die beginning;
    ek_die *of_state; /* by the Markov chain's state, ascending; a chain keeps it only for EK_CHAIN_CHANCES */
} ek_dice;

/* The number of faces for each code. */
extern const uint32_t ek_die_sizes[EK_DIE_CODE_MASK + 1];

bool ek_dice_make(ek_work *work, const ek_markov *markov, ek_dice *dice);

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

static inline ek_die ek_read_throw(ek_throw thrown) {
    return thrown.face->results[thrown.fraction >= thrown.face->threshold];
}

#endif
