/* Several dice or cards at once, where their order does not matter. A game asks for a handful as one question, so that
 * exploring takes one branch for each distinct result: ten dice have 3,003, where their orders are 60 million. */
#ifndef EK_ENGINE_HANDFUL_HANDFUL_H
#define EK_ENGINE_HANDFUL_HANDFUL_H

#include "base/budget.h"
#include "engine/oracle.h"

enum { EK_MAX_HANDFUL = 1000 };

/* What the numbers of a result are. */
typedef enum {
    EK_DICE,     /* each die's face, as an index from 0, ascending */
    EK_DICE_SUM, /* the sum alone */
    EK_DEAL      /* how many cards of each kind were drawn */
} ek_handful_kind;

/* Weights add up to less than 2^63, a deal has enough cards, and no sum overflows. */
typedef struct ek_handful {
    ek_handful_kind kind;
    size_t count;            /* of dice or cards, from 0 to EK_MAX_HANDFUL */
    uint64_t kinds;          /* of face or card */
    const uint64_t *weights; /* EK_DICE: the faces of each kind, or NULL for one each. EK_DEAL: its cards, or 0 */
    const int64_t *values;   /* EK_DICE_SUM: each face's number, or NULL for 1 to `kinds` */
} ek_handful;

/* The numbers in a result. */
static inline size_t ek_handful_width(const ek_handful *handful) {
    return handful->kind == EK_DICE ? handful->count : handful->kind == EK_DEAL ? (size_t)handful->kinds : 1;
}

/* Draws one die or card after another. */
void ek_handful_draw(const ek_handful *handful, ek_random *random, int64_t *result);

/* The same with a question for each die or card, for an oracle that does not know handfuls. False for EK_STOP. */
bool ek_handful_ask_each(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result);

/* How a game asks for a handful. False for EK_STOP. */
static inline bool ek_ask_handful(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    return (oracle->handful != NULL ? oracle->handful : ek_handful_ask_each)(oracle, stream, handful, result);
}

#endif
