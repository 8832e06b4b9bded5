/* A game never draws a die or makes a choice itself: it asks an oracle. Live play answers from random streams and
 * strategies, the explorer answers every way in turn, and a search answers from its tree. So one description of a
 * turn serves them all. */
#ifndef EK_ORACLE_H
#define EK_ORACLE_H

#include "base/bytes.h"
#include "base/random.h"
#include "engine/decision.h"

#include <stdbool.h>

/* An index from 0, or one of the two kinds below. */
typedef int64_t ek_answer;

/* The game must drop the turn at once and return EK_STEP_STOPPED. Its state is then void until `begin` or `load`. */
#define EK_STOP ((ek_answer)-1)

/* Only from `choose`: the game must pick by its own strategy of this index, drawing from EK_STREAM_STRATEGY. */
static inline ek_answer ek_answer_own(size_t strategy) { return -2 - (ek_answer)strategy; }
static inline bool ek_answer_is_own(ek_answer answer) { return answer <= -2; }
static inline size_t ek_answer_strategy(ek_answer answer) { return (size_t)(-2 - answer); }

typedef enum {
    EK_COUNTED,
    EK_COUNT_TOO_MANY, /* names */
    EK_COUNT_OVERFLOWS /* the game's total would pass +-2^31 */
} ek_count_result;

struct ek_handful;

/* Embed this as the first member of the answering struct. `stream` is EK_STREAM_DICE or EK_STREAM_STRATEGY. */
typedef struct ek_oracle {
    /* One of `faces` equally likely results; `faces` is from 1 to 2^63 - 1. */
    ek_answer (*roll)(struct ek_oracle *oracle, ek_stream stream, uint64_t faces);
    /* An index by weight. Weights may be 0; their sum is from 1 to 2^63 - 1. They are borrowed for the call. */
    ek_answer (*spin)(struct ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count);
    /* One of the decision's options. */
    ek_answer (*choose)(struct ek_oracle *oracle, const ek_decision *decision);

    /* The rest may be NULL, so skip the work then. */

    /* One result of a handful, or false for EK_STOP. Ask through ek_ask_handful, which can do without it. */
    bool (*handful)(struct ek_oracle *oracle, ek_stream stream, const struct ek_handful *handful, int64_t *result);
    /* Takes one sentence of valid UTF-8 about the turn. */
    void (*say)(struct ek_oracle *oracle, const char *text);
    /* Adds to a measure that is kept outside the state. The game keeps no total, and its ending gives none. The name is
     * borrowed for the call. After a refusal the game fails, and says where. */
    ek_count_result (*count)(struct ek_oracle *oracle, const ek_symbol *name, int64_t amount);
    /* Once `choose` has handed a decision to the game's own strategy: whether that may be shown this option. */
    bool (*offers)(struct ek_oracle *oracle, size_t option);
    /* Is told which of all the decision's options that strategy picked, and gives the one to take, or EK_STOP. */
    ek_answer (*confirm)(struct ek_oracle *oracle, const ek_decision *decision, size_t option);
    /* Before a question: an empty buffer, or NULL for now. The game may put there all on which the rest of the turn
     * depends, in bytes that only this instance's need match. Only an oracle that also has `say` is served. */
    ek_bytes *(*continuation)(struct ek_oracle *oracle);
} ek_oracle;

/* A place within a turn: loading `state` and giving these answers again leads back to it. */
typedef struct {
    bool in_begin;        /* the game is being set up, so there is no `state` */
    const uint8_t *state; /* as `save` gave it before the turn */
    size_t state_size;
    const ek_answer *answers; /* to every roll, spin and choose so far in this turn */
    size_t answer_count;
} ek_moment;

#endif
