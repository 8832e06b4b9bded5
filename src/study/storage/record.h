/* A piece of a study's work as bytes: what it keeps of an ended trial, what a checkpoint stores, and what another
 * machine sends back. Released checkpoints hold these numbers, so a kind's bytes never change: a new kind replaces it.
 */
#ifndef EK_STUDY_STORAGE_RECORD_H
#define EK_STUDY_STORAGE_RECORD_H

#include <string.h>

#include "study/trial/trial.h"

typedef enum {
    EK_RECORD_FAULT = 1, /* 0 was a reply as a tree of values */
    EK_RECORD_SAMPLE,    /* of some blocks; in a checkpoint, of the first ones */
    EK_RECORD_LARGE,     /* the trial has too many games for one unit */
    EK_RECORD_RESULT,
    EK_RECORD_PLAYERS,  /* how far their preparation has come */
    EK_RECORD_DESCRIBED /* in a checkpoint: a trial's description, and then one of the above */
} ek_record_kind;

typedef struct {
    const uint8_t *data;
    size_t size;
} ek_span;

static inline bool ek_spans_equal(ek_span a, ek_span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* 0 for an empty record. */
static inline unsigned ek_record_kind_of(ek_span record) { return record.size == 0 ? 0 : record.data[0]; }

/* `games` is how many were played for it. */
void ek_record_result(const ek_trial *trial, uint64_t games, ek_bytes *out);
void ek_record_fault(const ek_error *fault, ek_bytes *out);
void ek_record_sample(uint64_t blocks, const ek_sample *sample, ek_bytes *out);
void ek_record_large(ek_bytes *out);

/* Appends nothing where the players have no work to keep. */
void ek_record_players(const ek_preparation *players, ek_bytes *out);

/* These are safe on any bytes, and fail on a record of another kind. A result lives in `arena`, and `games` may be
 * NULL. The sample is the caller's to free either way. */
void *ek_read_result(ek_span record, const ek_trial_type *type, ek_arena *arena, uint64_t *games);
bool ek_read_fault(ek_span record, ek_error *fault);
bool ek_read_sample(ek_span record, uint64_t *blocks, ek_sample *sample);
ek_reader ek_read_players(ek_span record); /* empty on failure */

/* Whether every machine would meet this error, so that it is a trial's result rather than an accident. */
bool ek_is_lasting_fault(const ek_error *error);

#endif
