/* A trial is one set of rules and strategies, and the result about it. A simulation or a solve is one trial; a sweep,
 * a tune and a profile are many. It goes through up to three phases: its players are prepared, its games are played,
 * and it has a result. */
#ifndef EK_STUDY_TRIAL_TRIAL_H
#define EK_STUDY_TRIAL_TRIAL_H

#include "study/result.h"
#include "study/trial/diagnosis.h"
#include "study/trial/sample.h"
#include "study/trial/spec.h"

typedef struct ek_trial ek_trial;

/* It sets `result`, or sets `block_games`, or ends by calling ek_trial_prepare_players. */
typedef bool ek_trial_step(ek_trial *trial, const ek_budget *budget, ek_error *error);

typedef struct {
    ek_trial_step *start;
    /* Many threads call it at once. `tallies` are a sample's. */
    bool (*play)(const ek_trial *trial, const ek_block *block, ek_tally *tallies, const ek_budget *budget,
                 ek_error *error);
    /* Sets `result` from the games played. */
    bool (*conclude)(ek_trial *trial, const ek_sample *sample, const ek_budget *budget, ek_error *error);
    void (*release)(ek_trial *trial); /* frees `own`; may be NULL */

    /* For one trial among several, whose result is kept as bytes. */
    size_t result_size;
    void (*code_result)(ek_codec *codec, void *result);

    /* For a study's only trial. The reply's arena is the one that the trial had. */
    void (*write_reply)(const ek_trial *trial, ek_result *reply);

    /* Adds what the games so far come to. It is quick, and may run while they go on. May be NULL. */
    void (*preview)(const ek_trial *trial, const ek_sample *sample, bool is_detailed, ek_arena *arena,
                    ek_value *document);
} ek_trial_type;

#define EK_LIVE_KERNEL "direct"
#define EK_GRAPH_KERNEL "graph"

/* For `meta`: how the work was done, which may differ between runs. */
typedef struct {
    const char *kernel; /* a literal, or NULL */
    uint64_t nodes;
    bool can_compile; /* the game can, so `compilation` says whether it was */
    ek_compilation compilation;
} ek_work_facts;

struct ek_trial {
    const ek_request *request;
    const ek_trial_type *type;
    ek_trial_spec spec;
    ek_arena arena; /* holds `result`, and what `spec` points to */
    ek_setup *setup;
    ek_lineup lineup;
    const char *by; /* what its games are grouped by, or NULL */
    uint64_t max_turns;
    double opened_at; /* on ek_now's clock, where the spec has `seconds` */
    bool simd;
    bool must_be_cheap; /* passed on to its players; see ek_policy_request */

    ek_preparation *players;          /* or NULL */
    ek_trial_step *once_prepared;     /* NULL unless they are being prepared */
    struct ek_warm_start *warm_start; /* or NULL */
    ek_reader saved_players;          /* from a checkpoint, or empty; it lasts as long as the study */

    /* The type fills these. The chain and the warnings are freed with the trial. */
    ek_chain *chain;
    void *own;
    uint64_t block_games;
    uint64_t least_games; /* to play, even past the spec's `seconds` */
    bool plays_live;      /* turn by turn, so that each game has its own seed and blocks can be joined */
    void *result;
    ek_warnings warnings;
    ek_work_facts facts;
};

/* With `request`, `spec` and `arena` set: opens the rules, resolves the strategies and checks the names in `target`
 * and `require`. It is quick. Close the trial even after a failure. */
bool ek_trial_open(ek_trial *trial, const ek_budget *budget, ek_error *error);
void ek_trial_close(ek_trial *trial);

/* Has the players prepared, and `next` called then. A graph that they build is for `chain_uses` too, and one that the
 * trial has is offered to them. Under a spec's restriction, players that train start from those that trained without
 * it. */
bool ek_trial_prepare_players(ek_trial *trial, unsigned chain_uses, ek_trial_step *next, const ek_budget *budget,
                              ek_error *error);

/* Whether the players in hand are the trial's own, rather than those that they will start from. */
bool ek_trial_has_own_players(const ek_trial *trial);

/* Goes on with `once_prepared` set, until it is not, or until the players have parts to run. */
bool ek_trial_advance(ek_trial *trial, const ek_budget *budget, ek_error *error);

ek_players ek_trial_players(const ek_trial *trial);
ek_diagnosis ek_trial_diagnosis(const ek_trial *trial);

/* Its own state graph or its players', or NULL. */
const ek_chain *ek_trial_chain(const ek_trial *trial);

#endif
