/* The games that a trial has played. Where players are trained several times over, each of those replicas has a tally
 * of its own, so that the spread between them shows the luck of training. Other players have one. */
#ifndef EK_STUDY_TRIAL_SAMPLE_H
#define EK_STUDY_TRIAL_SAMPLE_H

#include "engine/tally/tally.h"

enum { EK_MOST_TALLIES = 4 };

/* All zeros is empty. */
typedef struct {
    ek_tally tallies[EK_MOST_TALLIES];
} ek_sample;

uint64_t ek_sample_games(const ek_sample *sample);
void ek_sample_merge(ek_sample *into, const ek_sample *from);

/* All its games in one tally: the sample's own where it has one, or else `scratch`, an empty one for the caller to
 * free. */
const ek_tally *ek_sample_total(const ek_sample *sample, ek_tally *scratch);

/* A sample of one tally packs as that tally does. Unpacking reads to the end; free the sample either way. */
void ek_sample_pack(const ek_sample *sample, ek_bytes *out);
bool ek_sample_unpack(ek_reader *reader, ek_sample *sample);

/* Leaves it empty. */
void ek_sample_free(ek_sample *sample);

#endif
