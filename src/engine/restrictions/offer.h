/* A decision as restrictions leave it: the options that remain, numbered anew. */
#ifndef EK_RESTRICTIONS_OFFER_H
#define EK_RESTRICTIONS_OFFER_H

#include "engine/restrictions/restrictions.h"

/* All zeros is ready for use, and it keeps its memory from one decision to the next. One thread at a time. */
typedef struct {
    ek_decision decision;
    const ek_decision *whole;
    bool narrowed;    /* some option is gone */
    bool has_watched; /* the watched option is among those that remain */
    unsigned notices; /* of the restrictions that have met their option, in any decision so far */

    struct ek_offered_option *options;
    size_t capacity;
    ek_flat flat;
    ek_bytes tag, name;
} ek_offer;

/* The offer borrows `whole` for as long as that lasts. */
bool ek_offer_make(ek_offer *offer, const ek_restrictions *restrictions, const ek_decision *whole, ek_error *error);
void ek_offer_free(ek_offer *offer);

#define EK_NOT_OFFERED SIZE_MAX

/* From the offer's numbering to the whole decision's, and back. */
size_t ek_offer_original(const ek_offer *offer, size_t option);
size_t ek_offer_place(const ek_offer *offer, size_t original); /* or EK_NOT_OFFERED */

bool ek_offer_is_watched(const ek_offer *offer, size_t original);

/* The EK_NOTICE_ bit of the restriction at this index; 0 past the last bit. */
static inline unsigned ek_restriction_notice(size_t index) {
    return index < 32 ? (unsigned)EK_NOTICE_RESTRICTION << index : 0;
}

#endif
