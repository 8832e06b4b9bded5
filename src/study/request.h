/* A request whose spelling, types and ranges have been checked. What depends on a row's rules (names of sides,
 * outcomes and measures; rules that contradict each other) is left to the study. */
#ifndef EK_STUDY_REQUEST_H
#define EK_STUDY_REQUEST_H

#include "engine/game.h"
#include "engine/proof.h"
#include "study/tasks/registry.h"

#define EK_MAX_GAMES UINT64_C(1000000000000)
#define EK_FINEST_PRECISION 1e-6
enum { EK_DEFAULT_GAMES = 100000, EK_MAX_TURNS = 1000000, EK_MAX_REPLAY_MOVES = 10000 };

typedef struct {
    enum { EK_NO_TARGET, EK_TARGET_FAIR, EK_TARGET_OUTCOME } kind;
    const char *outcome; /* as typed */
    double probability;
} ek_target;

/* One entry of `require`. */
typedef struct {
    const char *column; /* as typed, such as "turns.p90" */
    double min, max;    /* -INFINITY or INFINITY where not given */
} ek_bound;

typedef struct {
    enum { EK_CHANGE_RULE, EK_CHANGE_PRESET, EK_CHANGE_STRATEGY, EK_CHANGE_SIDE_STRATEGY } kind;
    const char *label;     /* its name in a row's `changes` and in CSV: "tie", "strategy", "strategy.first" */
    const char *name;      /* the rule's exact name, or the side as typed */
    const ek_value *value; /* checked; a preset's exact name; a null value puts a rule back to its default */
    const char *path;      /* within the table rule `name`, as "smithy.cost"; NULL for the whole rule */
} ek_change;

typedef struct {
    const ek_change *changes;
    size_t count;
} ek_variant;

/* Each name in `vary` is an axis of one-change variants, and `variants` is one axis more, the first. The rows are the
 * axes' product, the last axis varying fastest. */
typedef struct {
    const ek_variant *variants;
    size_t count; /* at least 1 */
} ek_axis;

/* A table rule whose entries were dropped, since dotted names replaced it. */
typedef struct {
    const char *rule;
    const char *example; /* one of those names, such as "jumps.4" */
    size_t dropped;
} ek_replaced_table;

/* A rule, or a value within a table, that a tune may move. */
typedef struct {
    ek_change change; /* with the present value */
    ek_rule rule;     /* its type and range, which is infinite where nobody gave one */
} ek_adjustable;

typedef struct {
    ek_arena arena; /* holds everything below but the game */
    ek_task task;
    const ek_game *game;
    const ek_preset *preset;  /* or NULL */
    const ek_value *rules;    /* an object of the rules given, by exact name, each past ek_rule_check; or NULL */
    const ek_value *strategy; /* as ek_lineup_resolve takes it, or NULL for the default */
    ek_method method;
    uint64_t games;   /* 0 when not given */
    double precision; /* 0 when not given */
    uint64_t seed;
    uint64_t max_turns; /* 0 when not given */
    double confidence;
    double tolerance; /* negative when not given */
    ek_target target;
    const ek_bound *bounds;
    size_t bound_count;
    const ek_axis *axes;
    size_t axis_count;
    size_t top;
    bool distributions; /* in rows */
    bool explain;
    ek_proof_method proof;
    const char *aim; /* the measure of `maximise` or `minimise`, as typed; or NULL to play for the win */
    bool minimises;
    const char *seen_by, *by; /* as typed, or NULL */
    double seconds;           /* 0 when not given */
    const ek_axis *cases;     /* `across`: a product, as the axes are */
    size_t case_axis_count;
    const ek_adjustable *adjust; /* with patterns expanded, and none twice */
    size_t adjust_count;
    bool adjust_is_default;               /* no `adjust` was given, and it lists all that a tune may move */
    uint64_t budget;                      /* 0 when not given */
    const struct ek_sheet *const *sheets; /* `tables`, whose values are among `rules` already */
    size_t sheet_count;
    const ek_value *ban;                  /* an object of lists of texts, by side as typed; or NULL */
    const char *tag;                      /* or NULL */
    const ek_value *options, *strategies; /* lists of texts, or NULL */
    const ek_replaced_table *replaced;
    size_t replaced_count;
    const ek_value *unused; /* a list of the given fields that cannot affect this task, for `meta`; or NULL */
} ek_request;

/* A request with the task's defaults and no game yet, or NULL. */
ek_request *ek_request_new(ek_task task);

/* Whether its task gives an exact answer unless it is told otherwise. */
static inline bool ek_request_is_solve(const ek_request *request) {
    return ek_tasks[request->task]->method == EK_METHOD_EXACT;
}

static inline const char *ek_aim_field(const ek_request *request) {
    return request->minimises ? "minimise" : "maximise";
}

/* What happened to the table and how to avoid it, in whole sentences. */
const char *ek_describe_replaced(const ek_replaced_table *table, ek_arena *arena);

/* An error is met deep in the work, which knows no fields. This names the one that makes the work too large, and says
 * where a fault may come from a table that the request replaced. */
void ek_relate_error(const ek_request *request, ek_error *error);

/* Releases the game too. Accepts NULL. */
void ek_request_free(ek_request *request);

#endif
