/* Counts what lies at each pattern in the views, tags and options of random games, and adds the patterns to a schema as
 * it meets them. */
#ifndef EK_LEARNED_FEATURES_CENSUS_H
#define EK_LEARNED_FEATURES_CENSUS_H

#include "engine/players/learned/features/schema.h"

enum { CENSUS_MAX_VALUES = EK_MAX_SIDES + 2 };

typedef struct {
    uint64_t value, count;
    uint32_t now, before;           /* how often it occurs in this view and in the last */
    uint32_t made[EK_MAX_SIDES];    /* by the side in whose move there came to be more of it */
    uint32_t present[EK_MAX_SIDES]; /* by the side that was to choose */
} census_value;

typedef struct {
    uint32_t parent;
    bool is_item, in_option;

    /* Keys. A change under key k in a move by side s counts at k - s. */
    bool has_keys, names_side_by_key;
    int64_t lowest_key, highest_key;
    uint64_t digests[EK_MAX_SIDES], digests_before[EK_MAX_SIDES];
    uint32_t changes[EK_MAX_SIDES];
    unsigned changers;

    /* Tables. */
    uint64_t tables;
    size_t shortest, longest;
    bool has_gaps;

    /* Leaves. */
    uint64_t leaves, numbers;
    double sum, low, high;
    bool has_fractions, names_side, has_more_values;
    double total, totals_before[EK_MAX_SIDES]; /* of the numbers in one view */
    uint64_t rises, falls;
    size_t value_count;
    census_value values[CENSUS_MAX_VALUES];
} census_pattern;

typedef struct {
    learned_schema *schema;
    const char *const *side_names;
    uint64_t side_hashes[EK_MAX_SIDES];
    uint64_t games;
    int last_chooser; /* in this turn, or -1 */
    unsigned viewers; /* the sides that have had a view in this game */
    bool failed;      /* for want of memory; sticky */
    census_pattern patterns[SCHEMA_MAX_PATTERNS];
} learned_census;

/* Borrows both until it is passed to `free`. NULL without memory. */
learned_census *learned_census_new(learned_schema *schema, const char *const *side_names);

void learned_census_start_game(learned_census *census);

/* Without views, the state after a turn shows what that turn's mover has changed. */
void learned_census_end_turn(learned_census *census, const ek_flat_node *state);

/* Each gives a digest of the value. An option's does not tell sides' names apart. */
uint64_t learned_census_view(learned_census *census, const ek_flat_node *view, size_t side);
uint64_t learned_census_tag(learned_census *census, const ek_flat_node *tag);
uint64_t learned_census_option(learned_census *census, const ek_flat_node *tag, const ek_flat_node *option);

#endif
