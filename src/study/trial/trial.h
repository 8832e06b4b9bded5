/* A trial is one set of rules and strategies, and the answer about it. A simulation or a solve is one trial; a sweep,
 * a tune and a profile are many. */
#ifndef EK_STUDY_TRIAL_TRIAL_H
#define EK_STUDY_TRIAL_TRIAL_H

#include "engine/match.h"
#include "study/request.h"

typedef struct ek_trial ek_trial;

typedef struct {
    /* Either sets `answer`, or sets `block_games` and leaves the rest to the two below. */
    bool (*prepare)(ek_trial *trial, const ek_budget *budget, ek_error *error);
    /* Many threads call it at once. */
    bool (*play)(const ek_trial *trial, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                 ek_error *error);
    /* Sets `answer` from the games played. */
    bool (*conclude)(ek_trial *trial, const ek_tally *tally, const ek_budget *budget, ek_error *error);
    void (*release)(ek_trial *trial); /* frees `own`; may be NULL */
} ek_trial_type;

typedef struct {
    const ek_trial_type *type;
    const ek_change *changes; /* on top of the request */
    size_t change_count;
    ek_method method;
    uint64_t seed;
    uint64_t games; /* to play; with a `precision`, at most */
    double precision;
    bool distributions;
    bool gives_up;          /* where games are slow, it may stop once it clearly misses the target */
    bool heeds_forced_wins; /* rules with a known forced win are unfair, whatever the play */
} ek_trial_spec;

struct ek_trial {
    const ek_request *request;
    ek_trial_spec spec;
    ek_arena arena; /* holds `answer`, and what `spec` points to */
    ek_setup *setup;
    ek_lineup lineup;
    uint64_t max_turns;
    bool simd;

    /* The type fills these. The chain and the expert are freed with the trial. */
    ek_chain *chain;
    ek_expert *expert;
    void *own;
    uint64_t block_games;
    bool is_slow; /* its games are played turn by turn */
    ek_value *answer;
    const char *kernel; /* for `meta`: a literal that says how the work was done, or NULL */
    uint64_t nodes;     /* for `meta` */
};

/* Plays or solves, as the spec's method says, and answers with a report. */
extern const ek_trial_type ek_report_trial;

/* A report on the request as it stands. */
ek_trial_spec ek_trial_spec_of(const ek_request *request);

/* With `request`, `spec` and `arena` set: opens the rules, resolves the strategies and checks the names in `target`
 * and `require`. It is quick. Close the trial even after a failure. */
bool ek_trial_open(ek_trial *trial, const ek_budget *budget, ek_error *error);
void ek_trial_close(ek_trial *trial);

/* Sets `*forced` to the proof, in the trial's arena, that one side has a forced win; or to NULL if none is at hand. */
bool ek_trial_find_forced_win(ek_trial *trial, const ek_proof **forced, const ek_budget *budget, ek_error *error);

/* The rest is in play.c. */

/* Whether some side follows `best` or `worst` and may have a choice to make. */
bool ek_trial_needs_policy(const ek_trial *trial);

/* Whether that policy can only come from the whole state graph. */
bool ek_trial_needs_graph(const ek_trial *trial);

/* Builds `trial->chain`. A fault that exploring meets in a script is given a seed that replays it, if one is found. */
bool ek_trial_explore(ek_trial *trial, const ek_chain_options *options, const ek_budget *budget, ek_error *error);

/* Finds what `best` and `worst` need for live play, if anything. */
bool ek_trial_find_policy(ek_trial *trial, const ek_budget *budget, ek_error *error);
ek_players ek_trial_players(const ek_trial *trial);

/* How far to explore where simulating is the alternative. Use them with ek_with_direct_limits. */
ek_chain_options ek_cheap_options(const ek_game *game, unsigned uses);

/* The same, or further where the games that a simulation would play pay for it. */
ek_chain_options ek_trial_cheap_options(const ek_trial *trial, unsigned uses);

/* A choice of method must come out the same in a job, so it is made under a direct request's limits. */
ek_budget ek_with_direct_limits(const ek_budget *budget);

/* Chooses how the games will be played, and sets `block_games`. `may_explore` is false where it is known that the
 * state graph is too large to pay. */
bool ek_trial_choose_engine(ek_trial *trial, bool may_explore, const ek_budget *budget, ek_error *error);
bool ek_trial_play(const ek_trial *trial, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                   ek_error *error);

#endif
