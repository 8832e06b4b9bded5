/* How a game's views, tags and options are to be read. A survey of random games fills it in, and after that it never
 * changes, so threads share it.
 *
 * A pattern is a path with its numbers and sides left open, such as `players.*.hand.*`. Whatever the survey did not
 * meet has pattern 0, which reads any value in a cautious way. */
#ifndef EK_LEARNED_FEATURES_SCHEMA_H
#define EK_LEARNED_FEATURES_SCHEMA_H

#include "engine/players/learned/features/dictionary.h"
#include "engine/players/learned/features/names.h"
#include "engine/tally/tally.h"

enum {
    SCHEMA_MAX_PATTERNS = 512,
    SCHEMA_MAX_FIELDS = 4096,
    SCHEMA_MAX_DICE = 6,
    SCHEMA_MAX_INDEX = 128,
    SCHEMA_MAX_LEADS = 6
};
enum { PATTERN_UNKNOWN, PATTERN_VIEW, PATTERN_TAG, PATTERN_OPTIONS, PATTERN_ROOTS };

/* Whether keys or values stand for sides, and so are counted from the mover's seat. In doubt they are read both ways,
 * and training finds which one helps. */
typedef enum { SEATS_NO, SEATS_PERHAPS, SEATS_YES } learned_seats;

typedef struct {
    /* Of its keys. */
    uint64_t family; /* the text of a key without its number or side */
    uint8_t key_seats;
    bool is_indexed; /* options hold numbers that may be its keys */
    int32_t highest_key;

    /* Of a table's entries with whole numbers as keys. */
    uint32_t items; /* their pattern */
    bool by_position, as_bag, by_count, has_length;

    /* Of a value. */
    uint8_t value_seats;
    bool has_usual, is_remembered, is_index;
    uint64_t usual; /* so common that it needs no feature */
    int32_t highest;
    uint8_t lead;        /* from 1, for a number that each side has one of, so that the mover can be ahead in it */
    unsigned coarseness; /* whole numbers that differ only in this many low bits share a feature */
    float centre, scale, value_weight;
    uint64_t marks[EK_MAX_SIDES]; /* the value that stands for each side */
} learned_pattern;

/* A text key of one pattern's tables. */
typedef struct {
    uint32_t pattern;
    int32_t number; /* the one in its text, or the side that it names, from 1; else 0 */
} learned_field;

typedef struct {
    size_t sides;
    bool has_views;
    bool is_unequal;   /* the sides have different options, so they share no features */
    bool is_turned;    /* something is known to be counted from the mover's seat */
    bool is_small;     /* situations recur so often that each can have a feature of its own */
    bool has_few_tags; /* so an option is read under its tag */
    bool has_indexes;
    size_t lead_count;
    float lead_scales[SCHEMA_MAX_LEADS];
    uint64_t dice[SCHEMA_MAX_DICE]; /* the faces of rolls that are dice, not places in a shrinking pile; 0 for none */
    unsigned choosers;              /* a bit for each side that had a real choice */
    uint64_t longest_game;          /* in turns */
    float nodes_per_view, decisions_per_game;
    double work_per_game; /* in about a nanosecond of training */

    learned_dictionary field_numbers;
    uint32_t pattern_count;
    learned_field fields[SCHEMA_MAX_FIELDS + 1];
    learned_pattern patterns[SCHEMA_MAX_PATTERNS];
} learned_schema;

static inline const learned_field *learned_schema_field(const learned_schema *schema, uint32_t parent, uint64_t key) {
    return &schema->fields[learned_dictionary_find(&schema->field_numbers, learned_name(parent, key))];
}

/* Whether training aims at an equilibrium, whose mixtures have to be just right. With more sides, in a large game, none
 * is within reach, and strength counts for more. */
static inline bool learned_seeks_equilibrium(const learned_schema *schema) {
    return schema->has_views && (schema->is_small || schema->sides == 2);
}

/* What an option's pattern goes by: the tag, where that is a text. */
static inline uint64_t learned_tag_key(const ek_flat_node *tag) {
    return tag->kind == EK_FLAT_TEXT ? tag->value.symbol->hash : NAME_NIL;
}

/* Whether an option's number runs as far as these keys do. A survey may just miss the end of a long range. */
static inline bool learned_may_index(const learned_pattern *number, const learned_pattern *item) {
    int32_t gap = item->highest_key - number->highest, allowed = number->highest >= 8 ? 2 : 0;
    return gap >= -allowed && gap <= allowed;
}

/* NULL without memory. */
learned_schema *learned_schema_new(size_t sides, bool has_views);
learned_schema *learned_schema_copy(const learned_schema *schema);
void learned_schema_free(learned_schema *schema); /* accepts NULL */

/* A fresh pattern, or PATTERN_UNKNOWN once there are too many. */
uint32_t learned_schema_add_pattern(learned_schema *schema);

/* Does nothing once there are too many fields. False without memory. */
bool learned_schema_add_field(learned_schema *schema, uint32_t parent, uint64_t key, learned_field field);

#endif
