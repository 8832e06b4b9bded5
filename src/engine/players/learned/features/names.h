/* A feature is named by a hash of where it lies in a view and what it holds. Names are the same on every machine. */
#ifndef EK_LEARNED_FEATURES_NAMES_H
#define EK_LEARNED_FEATURES_NAMES_H

#include "base/random.h"
#include "base/value/flat.h"

/* Kinds of feature. They are far from any number that a game is likely to hold. */
typedef enum {
    NAME_VIEW = 0x5eed0001,
    NAME_BIAS,
    NAME_TAG,
    NAME_OPTION,
    NAME_SEAT,
    NAME_AMOUNT,
    NAME_BAG,
    NAME_SUM,
    NAME_LEAD,
    NAME_LENGTH,
    NAME_LAST,
    NAME_WHOLE,
    NAME_OFFERED,
    NAME_ROLLED,
    NAME_CHOSEN,
    NAME_REMEMBERED,
    NAME_SITUATION,
    NAME_CHANCE,
    NAME_BOOLEAN,
    NAME_TABLE,
    NAME_NIL
} learned_name_kind;

/* Only the high bits of the result are well mixed, and only those are used to look it up. */
static inline uint64_t learned_name(uint64_t parent, uint64_t child) {
    return (ek_rotate_left(parent, 29) ^ child) * 0x9e3779b97f4a7c15U;
}

/* Mixed throughout, so that a sum of them stands for a set of names in any order. */
static inline uint64_t learned_digest(uint64_t name) { return (name ^ name >> 31) * 0xbf58476d1ce4e5b9U; }

/* A key or a value as a number to be named by. A fraction goes by its nearest eighth. */
static inline uint64_t learned_atom(uint8_t kind, ek_atom atom) {
    if (kind == EK_FLAT_TEXT) return atom.symbol->hash;
    if (kind == EK_FLAT_INTEGER) return (uint64_t)atom.integer;
    if (kind == EK_FLAT_BOOLEAN) return learned_name(NAME_BOOLEAN, (uint64_t)atom.integer);
    if (kind == EK_FLAT_REAL && atom.real > -1e15 && atom.real < 1e15)
        return learned_name(NAME_AMOUNT, (uint64_t)(int64_t)(atom.real * 8));
    return kind == EK_FLAT_TABLE ? NAME_TABLE : NAME_NIL;
}

static inline bool learned_is_number(const ek_flat_node *node) {
    return node->kind == EK_FLAT_INTEGER ||
           (node->kind == EK_FLAT_REAL && node->value.real > -1e15 && node->value.real < 1e15);
}

static inline float learned_number(const ek_flat_node *node) {
    return node->kind == EK_FLAT_INTEGER ? (float)node->value.integer : (float)node->value.real;
}

/* How many places after `seat` the other one sits. */
static inline size_t learned_relative_seat(size_t other, size_t seat, size_t sides) {
    return other >= seat ? other - seat : other + sides - seat;
}

typedef enum {
    FEATURE_PLAIN,
    FEATURE_FACT, /* worth remembering once it is out of sight */
    FEATURE_RARE  /* one of very many, so it yields its row to the others where rows are short */
} learned_feature_kind;

typedef struct {
    uint64_t name;
    float weight;
    uint16_t kind;
} learned_feature;

#endif
