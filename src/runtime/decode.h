/* From a request's bytes to its study: the step on the pool that direct requests and jobs share. */
#ifndef EK_RUNTIME_DECODE_H
#define EK_RUNTIME_DECODE_H

#include "study/study.h"
#include "wire/wire.h"

/* Decodes within the limits and the memory of `options`, and makes the study. `budget` gives the cancellation and the
 * times. What `decoded` points to belongs to the study. */
ek_study *ek_decode_study(ek_task task, const ek_wire_input *input, const ek_budget *budget,
                          const ek_study_options *options, ek_decoded *decoded, ek_error *error);

#endif
