/* A player is a table of data and functions, as a game is, and works at three levels:
 *   ek_player  the declaration, by which studies, solvers and the wire learn what it is without naming it;
 *   policy     what it prepares for one lineup; read-only once ready, so threads share it;
 *   agent      what it keeps during live play, for one thread.
 * A policy and its agents serve all the sides that have the same player and setting. Every function may be NULL unless
 * it says otherwise. One that fails fills `error` and leaves nothing to free. */
#ifndef EK_PLAYERS_PLAYER_H
#define EK_PLAYERS_PLAYER_H

#include "engine/graph/chain.h"
#include "engine/warnings.h"

typedef enum {
    EK_PLAY_FIXED,   /* by set chances, which exploring follows like dice */
    EK_PLAY_OPTIMAL, /* by an exact policy, which a solver finds */
    EK_PLAY_SAMPLED  /* by what sample games suggest, so it has no exact answer */
} ek_play_kind;

enum { EK_LADDER_EXACT = 1, EK_LADDER_ESTIMATED = 2 };

/* What a policy is prepared for. All of it is borrowed until the policy is closed. */
typedef struct {
    const ek_setup *setup;
    const ek_lineup *lineup;
    uint64_t seed, max_turns;
    double precision;      /* asked of a policy that solves the game; 0 for its default */
    unsigned chain_uses;   /* for a graph that a policy builds: what the caller would like of it besides picks */
    const ek_chain *chain; /* the lineup's graph with EK_CHAIN_PICK, if the caller has one; else NULL */
    const char *by;        /* what a policy that solves should group its figures by, or NULL */
    bool must_be_cheap;    /* a policy that solves gives up early, since the caller has another player to turn to */
} ek_policy_request;

/* One decision in live play. */
typedef struct {
    const ek_decision *decision;
    const ek_strategy *strategy; /* of the side that chooses */
    ek_instance *instance;       /* in mid-turn */
    ek_moment moment;            /* only for a player with `needs_moment` */
    uint64_t turns_left;         /* before the cap, this one included */
    ek_random *random;           /* the game's stream for strategies, and the only source of chance */
    const ek_budget *budget;
} ek_choice;

/* Preparing is cut into stages. Any threads run a stage's parts, at once and in any order, and then one thread ends the
 * stage. A part or an ending that fails with EK_FULL may be run again. The result must not depend on any of that. */
typedef struct {
    /* Required, and quick. `sides` has a bit for each side that the policy serves. `neighbour` is a ready policy of
     * this player under like rules, which it may start from and must not keep; or NULL. */
    void *(*open)(const ek_policy_request *request, unsigned sides, const void *neighbour, const ek_budget *budget,
                  ek_error *error);
    void (*close)(void *policy); /* required */

    size_t (*parts)(const void *policy); /* of the stage in hand; may be 0 */
    bool (*run_part)(void *policy, size_t part, const ek_budget *budget, ek_error *error);
    /* Required. Sets `*ready` after the last stage. */
    bool (*end_stage)(void *policy, bool *ready, const ek_budget *budget, ek_error *error);
    double (*progress)(const void *policy); /* from 0 to 1 */

    /* Between stages: adds what it has found so far to `object`. */
    void (*preview)(const void *policy, ek_arena *arena, ek_value *object);

    /* Between stages, for checkpoints. `restore` follows `open`, and is safe on any bytes. */
    void (*save)(const void *policy, ek_bytes *out);
    bool (*restore)(void *policy, ek_reader *reader, bool *ready, ek_error *error);

    /* The rest is asked of a ready policy. */

    const ek_chain *(*chain)(const void *policy); /* the graph that it plays by */

    /* For a policy that knows the outcomes and measures of its whole lineup without playing. */
    bool (*solve)(const void *policy, ek_solve_depth depth, ek_arena *arena, ek_figures *figures,
                  const ek_budget *budget, ek_error *error);

    /* Adds its own members to a report, and its warnings. */
    bool (*report)(const void *policy, bool explain, ek_arena *arena, ek_value *report, ek_warnings *warnings,
                   const ek_budget *budget, ek_error *error);
    void (*describe)(const void *policy, ek_bytes *words); /* sentences for the summary, each after a space */
} ek_policy_type;

typedef struct {
    /* `policy` is NULL for a player that prepares nothing. Without `open`, the policy itself is passed as the agent. It
     * borrows all its arguments until it is closed. */
    void *(*open)(void *policy, const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                  ek_error *error);
    void (*close)(void *agent);

    /* Required. Asked only where there are several options and the side does not slip. */
    bool (*choose)(void *agent, const ek_choice *choice, size_t *pick, ek_error *error);
    bool needs_moment;

    /* For a player that remembers. `start_game` comes before `begin`, or before a state is loaded if `resumed`.
     * `see_turn` follows `begin` and each turn, unless the game ended. `see_choice` follows every decision of every
     * side, with its answer, whoever gave it. `see_roll` follows each roll and spin of the dice, and each number of a
     * handful; `faces` is 0 but for a roll. */
    bool (*start_game)(void *agent, size_t replica, bool resumed, ek_error *error);
    bool (*see_turn)(void *agent, ek_instance *instance, ek_error *error);
    bool (*see_choice)(void *agent, const ek_decision *decision, size_t pick, ek_error *error);
    void (*see_roll)(void *agent, uint64_t faces, uint64_t result);
} ek_agent_type;

struct ek_player {
    const char *name;

    /* The N of "name:N". `parse` gets the strategy at its default setting; `number` gives N back, or false where the
     * bare name says it all. */
    unsigned default_setting;
    bool (*parse)(const char *text, const char *field, ek_strategy *strategy, ek_error *error);
    bool (*number)(const ek_strategy *strategy, unsigned *number);

    /* A game that it is not `offered` for does not know its name. One that it `refuses` is told why. */
    bool (*offered)(const ek_game *game);
    bool (*refuses)(const ek_game *game, const char *field, ek_error *why);

    ek_play_kind play;
    int ambition;            /* +1 if it seeks the best for its side, -1 the worst, else 0 */
    const char *why_inexact; /* for EK_PLAY_SAMPLED, after its name: "searches at random" */
    bool sees_whole_state;   /* and every roll and choice of the turn so far */
    bool needs_graph;
    size_t replicas; /* where its policy is several, prepared independently, which take turns at the games; else 0 */

    /* In turns of the game, where one lasts `game_turns`; NULL for next to nothing. */
    double (*choice_cost)(const ek_strategy *strategy, double game_turns);
    const ek_player *stand_in; /* in playouts that cannot afford it */

    int skill;                     /* orders ladders, and finds the strongest; random play has 0 */
    unsigned ladders;              /* EK_LADDER_ bits: those on which it is a rung */
    const unsigned *rung_settings; /* to try there, strongest first and ending in 0; NULL for its default alone */

    /* Where a game needs another method, the player that takes over all but the name; else NULL. */
    const ek_player *(*delegate)(const ek_setup *setup, const ek_lineup *lineup);
    const char *method; /* of a report whose figures its policy's `solve` gave */

    const ek_policy_type *policy; /* NULL where it prepares nothing */
    const ek_agent_type *agent;   /* NULL only for random play and a game's own strategies */
};

#endif
