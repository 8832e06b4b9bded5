/* Views and mixed choices in a designer's words. */
#ifndef EK_EQUILIBRIUM_WORDING_H
#define EK_EQUILIBRIUM_WORDING_H

#include "base/value/flat.h"

/* A view as an object of short phrases, such as "card 3" or "no shield", each under its key. A long one is cut. */
ek_value *eq_view_phrases(ek_arena *arena, const ek_flat_node *view);

/* Appends the phrases that `known` lacks, as "a, b and c", and gives their number. With `note_missing`, a key that only
 * `known` has is told as "no key". `known` may be NULL. */
size_t eq_write_news(const ek_value *phrases, const ek_value *known, bool note_missing, ek_bytes *out);

/* Appends "picks check two thirds of the time and bet a third of the time". `names` is a list of texts. */
void eq_write_mix(const ek_value *names, const double *chances, ek_bytes *out);

#endif
