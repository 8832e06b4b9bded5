/* The fields that a request may have. A task says which it uses, and wire/ knows how to read each. */
#ifndef EK_STUDY_FIELDS_H
#define EK_STUDY_FIELDS_H

#include <stdint.h>

/* In the order in which they are read. */
typedef enum {
    EK_FIELD_TASK,
    EK_FIELD_GAME,
    EK_FIELD_SCRIPT,
    EK_FIELD_PRESET,
    EK_FIELD_RULES,
    EK_FIELD_TABLES,
    EK_FIELD_SET,
    EK_FIELD_STRATEGY,
    EK_FIELD_MAXIMISE,
    EK_FIELD_MINIMISE,
    EK_FIELD_BAN,
    EK_FIELD_METHOD,
    EK_FIELD_GAMES,
    EK_FIELD_PRECISION,
    EK_FIELD_SECONDS,
    EK_FIELD_SEED,
    EK_FIELD_CONFIDENCE,
    EK_FIELD_MAX_TURNS,
    EK_FIELD_TOLERANCE,
    EK_FIELD_TARGET,
    EK_FIELD_REQUIRE,
    EK_FIELD_BY,
    EK_FIELD_DOTTED_KEYS,
    EK_FIELD_VARIANTS,
    EK_FIELD_VARY,
    EK_FIELD_ACROSS,
    EK_FIELD_ADJUST,
    EK_FIELD_BUDGET,
    EK_FIELD_TAG,
    EK_FIELD_OPTIONS,
    EK_FIELD_STRATEGIES,
    EK_FIELD_TOP,
    EK_FIELD_DISTRIBUTIONS,
    EK_FIELD_EXPLAIN,
    EK_FIELD_SEEN_BY,
    EK_FIELD_PROOF,
    EK_FIELD_FORMAT,
    EK_FIELD_COUNT
} ek_field_id;

enum { EK_MOST_ADJUSTED = 100 }; /* the values that `adjust` can name */

typedef uint64_t ek_field_set;

#define EK_FIELD(name) (UINT64_C(1) << EK_FIELD_##name)

/* Those that name a game and its rules, which every task uses. */
#define EK_GAME_FIELDS                                                                                                 \
    (EK_FIELD(GAME) | EK_FIELD(SCRIPT) | EK_FIELD(PRESET) | EK_FIELD(RULES) | EK_FIELD(TABLES) | EK_FIELD(SET))

/* Those of a task that plays games. */
#define EK_PLAY_FIELDS                                                                                                 \
    (EK_GAME_FIELDS | EK_FIELD(STRATEGY) | EK_FIELD(METHOD) | EK_FIELD(SEED) | EK_FIELD(CONFIDENCE) |                  \
     EK_FIELD(MAX_TURNS) | EK_FIELD(MAXIMISE) | EK_FIELD(MINIMISE) | EK_FIELD(BAN))

/* Those of a task that gives a report. */
#define EK_REPORT_FIELDS                                                                                               \
    (EK_PLAY_FIELDS | EK_FIELD(GAMES) | EK_FIELD(PRECISION) | EK_FIELD(TOLERANCE) | EK_FIELD(TARGET) |                 \
     EK_FIELD(REQUIRE) | EK_FIELD(BY))

/* Those of a task that gives a report for each of many rule sets. */
#define EK_ROW_FIELDS                                                                                                  \
    (EK_REPORT_FIELDS | EK_FIELD(DOTTED_KEYS) | EK_FIELD(VARIANTS) | EK_FIELD(VARY) | EK_FIELD(ACROSS) |               \
     EK_FIELD(DISTRIBUTIONS) | EK_FIELD(PROOF) | EK_FIELD(FORMAT))

/* Those that an exact answer has no use for. */
#define EK_SAMPLING_FIELDS                                                                                             \
    (EK_FIELD(GAMES) | EK_FIELD(PRECISION) | EK_FIELD(SECONDS) | EK_FIELD(SEED) | EK_FIELD(CONFIDENCE) |               \
     EK_FIELD(MAX_TURNS))

#endif
