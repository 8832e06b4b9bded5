/* Decides from a census how each pattern is read. A wrong guess loses no knowledge that the mover has of the sides; it
 * only makes learning slower. */
#ifndef EK_LEARNED_FEATURES_INFERENCE_H
#define EK_LEARNED_FEATURES_INFERENCE_H

#include "engine/players/learned/features/census.h"

/* Fills in the patterns of the census's schema. */
void learned_infer_patterns(const learned_census *census);

#endif
