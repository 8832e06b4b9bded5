/* A piece of a study's work as bytes: what it keeps of an ended trial, what a checkpoint stores, and what another
 * machine sends back. A change here needs a new EK_ENGINE_VERSION. */
#ifndef EK_STUDY_RUN_RECORD_H
#define EK_STUDY_RUN_RECORD_H

#include "base/error.h"
#include "engine/tally.h"

typedef enum {
    EK_RECORD_ANSWER,
    EK_RECORD_FAULT,
    EK_RECORD_TALLY, /* of some blocks; in a checkpoint, of the first ones */
    EK_RECORD_LARGE  /* the trial has too many games for one unit */
} ek_record_kind;

typedef struct {
    ek_record_kind kind;
    ek_value *answer; /* NULL in any other kind */
    ek_error fault;
    uint64_t blocks;
    ek_tally tally; /* empty in any other kind; the reader's to free */
} ek_record;

void ek_record_answer(const ek_value *answer, ek_bytes *out);
void ek_record_fault(const ek_error *fault, ek_bytes *out);
void ek_record_tally(uint64_t blocks, const ek_tally *tally, ek_bytes *out);
void ek_record_large(ek_bytes *out);

/* Safe on any bytes. The answer lives in `arena`. A failure leaves nothing to free. */
bool ek_record_read(const uint8_t *data, size_t size, ek_arena *arena, ek_record *record);

/* Whether every machine would meet this error, so that it is a trial's result rather than a mishap. */
bool ek_is_lasting_fault(const ek_error *error);

#endif
