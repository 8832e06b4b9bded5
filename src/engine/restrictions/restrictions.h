/* Restricted play: options that a side may not take, or must. filter.h applies them. */
#ifndef EK_RESTRICTIONS_H
#define EK_RESTRICTIONS_H

#include "engine/game.h"

typedef enum {
    EK_BAN,   /* the side is not offered it, unless nothing else is left */
    EK_FORCE, /* where it is offered, nothing else is */
    EK_WATCH  /* play is as before, but counts how the side uses it; see ek_usage_from_figures. At most one */
} ek_restriction_kind;

typedef struct {
    ek_restriction_kind kind;
    unsigned sides;   /* a bit for each */
    const char *tag;  /* "" for decisions without one. NULL for any, and then `name` may also be "tag:name" */
    const char *name; /* as ek_flat_name gives it */
} ek_restriction;

struct ek_restrictions {
    const ek_restriction *items;
    size_t count;
};

enum { EK_MAX_BANS = 256 };

/* The counter of the times that a game's own strategy asked for a removed option, and got another at random. */
#define EK_OVERRULED_PICKS "overruled_picks"

/* `ban` is an object by side ("*" for all) of names, or lists of them. NULL or no names gives NULL restrictions. They
 * live in `arena`. An error names `field`, or `field.side`. */
bool ek_bans_resolve(const ek_setup *setup, const ek_value *ban, const char *field, ek_arena *arena,
                     const ek_restrictions **bans, ek_error *error);

/* Those of `base`, which may be NULL, and one more, whose names are copied. NULL without memory. */
const ek_restrictions *ek_restrictions_with(const ek_restrictions *base, ek_restriction more, ek_arena *arena);

/* The name that an option needs to fall under the restriction, in a decision of this side and tag; NULL if none can. */
const char *ek_restricted_name(const ek_restriction *restriction, size_t side, const char *tag);

/* Both accept NULL. The first appends sentences for a summary, each after a space. */
void ek_restrictions_describe(const ek_setup *setup, const ek_restrictions *restrictions, ek_bytes *words);
void ek_restrictions_pack(const ek_restrictions *restrictions, ek_bytes *out); /* equal ones give equal bytes */

/* "first", or "any side" where there are several. */
const char *ek_restricted_side(const ek_setup *setup, const ek_restriction *restriction);

#endif
