/* A game declares its rules as data. That one declaration drives checking, /v1/games, sweeps, tuning and the form. */
#ifndef EK_RULES_H
#define EK_RULES_H

#include "base/error.h"
#include "base/value/value.h"

typedef enum {
    EK_RULE_INTEGER,
    EK_RULE_REAL,
    EK_RULE_BOOLEAN,
    EK_RULE_TEXT,
    EK_RULE_LIST, /* only a list, of `items` */
    EK_RULE_TABLE /* any list or object: a script's own data */
} ek_rule_type;

typedef enum { EK_NO_ITEMS, EK_INTEGER_ITEMS, EK_TEXT_ITEMS } ek_rule_items;

typedef struct ek_rule {
    const char *name;
    const char *meaning; /* may be NULL */
    ek_rule_type type;
    ek_rule_items items;    /* beside a scalar type: a list of these is accepted too, and the game checks its length */
    ek_value initial;       /* the default; null where `derived` says how the game finds it */
    const char *derived;    /* the default in words, such as "the middle strip" */
    double min, max;        /* of a number and of integer items; -INFINITY and INFINITY where there is no bound */
    const ek_value *values; /* an array of the only values allowed, or NULL */
    size_t value_count;
    bool fixed;                  /* left out of the neighbourhood that tune tries by default */
    const struct ek_rule *parts; /* of a table: values within it, each named by a path or a pattern such as "*.cost" */
    size_t part_count;
} ek_rule;

typedef struct {
    const char *name;
    const char *meaning;   /* may be NULL */
    const ek_value *rules; /* an array of named values */
    size_t rule_count;
} ek_preset;

#define EK_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Checks a value's exact kind, range and membership against its declaration. A real rule takes an integer too. */
bool ek_rule_check(const ek_rule *rule, const ek_value *value, const char *field, ek_error *error);

#endif
