/* One choice that a game puts to a side. Most players need only the number of options, so the rest is worked out when
 * it is asked for. A game embeds ek_decision as the first member of its own struct, which lasts for the one call of
 * the oracle's `choose`. */
#ifndef EK_DECISION_H
#define EK_DECISION_H

#include "base/error.h"
#include "base/value/flat.h"

typedef struct ek_decision ek_decision;

/* Each appends one value to `out`. After a failure the oracle must answer EK_STOP. */
typedef struct {
    bool (*tag)(const ek_decision *decision, ek_flat *out, ek_error *error); /* nil where there is none */
    bool (*option)(const ek_decision *decision, size_t option, ek_flat *out, ek_error *error);
    /* What the side that chooses can see now: all of the state, unless the game has views. */
    bool (*view)(const ek_decision *decision, ek_flat *out, ek_error *error);
    /* Only where the game has the trait `has_twin`: the option that its designer calls the mirror image of `option`. */
    bool (*twin)(const ek_decision *decision, const ek_flat_node *option, ek_flat *out, ek_error *error);
} ek_decision_details;

struct ek_decision {
    size_t side;
    size_t option_count; /* at least 1: a game asks even when there is no real choice */
    const ek_decision_details *details;
};

/* Each appends a name, as ek_flat_name gives it, and clears `scratch` first. */
bool ek_decision_tag_name(const ek_decision *decision, ek_flat *scratch, ek_bytes *name, ek_error *error);
bool ek_decision_option_name(const ek_decision *decision, size_t option, ek_flat *scratch, ek_bytes *name,
                             ek_error *error);

/* Appends the tag, the view and then each option: all that the side is shown. */
bool ek_decision_flatten(const ek_decision *decision, ek_flat *out, ek_error *error);

#endif
