/* A game is a table of data and functions, at three levels:
 *   ek_game      the declaration: rules, presets, strategies;
 *   ek_setup     the game under one set of rules; read-only, so threads share it;
 *   ek_instance  one game in progress, for one thread.
 * A game embeds ek_setup and ek_instance as the first member of its own structs. A function that fails fills `error`
 * and leaves nothing to free. */
#ifndef EK_GAME_H
#define EK_GAME_H

#include "base/budget.h"
#include "engine/oracle.h"
#include "engine/players/lineup.h"
#include "engine/rules.h"
#include "engine/tally/tally.h"

typedef struct ek_game ek_game;

struct ek_setup {
    const ek_game *game;
    const ek_value *rules; /* every rule, resolved, in the order declared */
    ek_arena arena;        /* holds `rules`; the game's `open` may use it too */
    size_t side_count, outcome_count;
    const char *outcomes[EK_MAX_OUTCOMES]; /* the sides, then "draw", then the game's own */
    unsigned choosers;                     /* a bit for each side that takes a strategy */
    unsigned idle_sides;                   /* those among them that are known never to be asked */
    bool choiceless;                       /* known to offer no choice under these rules */
    const char *const *measures;           /* besides the turns, in the order to report them */
    size_t measure_count;
    bool more_measures;    /* endings may name measures that are not listed */
    uint64_t turns_before; /* turns that `begin` has already played */
};

/* Things that a game may do in play which are legal, but may call for a warning. */
enum {
    EK_NOTICE_MEASURES_IGNORED = 1, /* a turn gave measures without an outcome */
    EK_NOTICE_SHUFFLED = 2,         /* set before the first roll of each shuffle */
    EK_NOTICE_RESTRICTION = 256     /* restriction 0 met its option; the bits above it are for the next ones */
};

typedef struct {
    const ek_setup *setup;
    unsigned notices; /* EK_NOTICE_ bits: 0 when opened, and the game only ever sets them */
} ek_instance;

typedef enum {
    EK_STEP_PLAYING,
    EK_STEP_ENDED,   /* `ending` is filled */
    EK_STEP_STOPPED, /* the oracle said EK_STOP; `error` is untouched */
    EK_STEP_FAILED   /* `error` is filled */
} ek_step;

/* Games to play. The tally may depend on nothing else, and not on `simd`. */
typedef struct {
    uint64_t seed;
    uint64_t first_game; /* blocks never overlap, so this also serves as the index of a block's random streams */
    uint64_t games;
    uint64_t max_turns; /* a game that has not ended after this many is unfinished */
    bool simd;
} ek_block;

/* A quicker way to play whole games than turn by turn. */
typedef struct {
    /* How many games take about 2 ms, judged from the arguments alone; 0 where the kernel cannot play this lineup. */
    uint64_t (*block_games)(const ek_setup *setup, const ek_lineup *lineup, uint64_t max_turns);
    bool (*play)(const ek_setup *setup, const ek_lineup *lineup, const ek_block *block, ek_tally *tally,
                 const ek_budget *budget, ek_error *error);
    const char *(*name)(const ek_setup *setup, const ek_lineup *lineup, bool simd); /* a literal, such as "avx2" */
} ek_kernel;

typedef struct {
    const char *name;
    const char *meaning;       /* may be NULL */
    const char *lapse_measure; /* where it sometimes has to play at random: the measure that counts those moves */
} ek_own_strategy;

/* What players and studies need to know of a game, in place of guessing it from which functions it has. */
typedef struct {
    bool has_chance;     /* it may roll or draw */
    bool has_secrets;    /* its designer says that a player who saw the whole state would cheat */
    bool has_views;      /* it says what each side can see; see `view` */
    bool has_twin;       /* it names the mirror image of an option; see ek_decision_details */
    bool has_counters;   /* it may call the oracle's `count` */
    bool declares_open;  /* its designer says that nothing in it is secret */
    bool has_slow_turns; /* so a simulation gains from building the state graph first */
    bool suits_search;   /* it offers the players that search by playouts */
} ek_traits;

typedef struct {
    bool compiled;      /* machine code has played under this setup */
    int line;           /* of the reason, or 0 */
    const char *reason; /* why the interpreter had to play, or NULL; a literal */
    bool pending; /* the interpreter is playing, but machine code may yet take over, so the pace so far says little */
} ek_compilation;

/* Live play in which the oracle only draws from these streams: every side plays at random or by one of the game's own
 * strategies, and nobody listens or observes. */
typedef struct {
    ek_random *dice, *strategy;
    uint64_t turns, max_turns;
} ek_plain_play;

#define EK_OWN_SCRIPT "script" /* the name of a game that a request brings along */

struct ek_game {
    const char *name, *title, *description;
    const char *source;  /* of a script, else NULL */
    const char *picture; /* how `show_state` can be drawn: "river", "board", or NULL for text alone */
    const ek_rule *rules;
    size_t rule_count;
    const ek_preset *presets;
    size_t preset_count;
    const ek_own_strategy *strategies;
    size_t strategy_count;
    uint64_t max_turns;         /* the default */
    const char *solve_strategy; /* the default for a solve, where it is not random */
    ek_traits traits;

    size_t setup_size; /* of the game's own struct, which ek_setup_open allocates, zeroed */

    /* Checks the rules against each other and fills the rest of `setup`. `rules` has passed ek_rule_check; the game
     * overwrites the derived ones that are null, and may respell others, in place. */
    bool (*open)(ek_setup *setup, ek_value *rules, const ek_budget *budget, ek_error *error);
    void (*close)(ek_setup *setup); /* may be NULL; not called after a failed `open` */

    /* The instance borrows all three arguments until it is closed. */
    ek_instance *(*open_instance)(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                  ek_error *error);
    void (*close_instance)(ek_instance *instance);

    /* Starts a new game, whatever the instance held. */
    ek_step (*begin)(ek_instance *instance, ek_oracle *oracle, ek_ending *ending, ek_error *error);
    /* Plays one turn. Given the same state and answers it asks the same questions, and reaches the same state. */
    ek_step (*turn)(ek_instance *instance, ek_oracle *oracle, ek_ending *ending, ek_error *error);

    /* Between turns. `save` appends; equal states give equal bytes, and any instance of this setup can load them. */
    bool (*save)(ek_instance *instance, ek_bytes *out, ek_error *error);
    bool (*load)(ek_instance *instance, const uint8_t *state, size_t size, ek_error *error);

    /* Puts the state, as a replay shows it, under `name`. It works after the last turn too. */
    bool (*show_state)(ek_instance *instance, ek_arena *arena, ek_value *parent, const char *name, ek_error *error);

    /* The rest may be NULL. */

    /* Between turns, and after the last: appends what `side` can see, which without views is the whole state. */
    bool (*view)(ek_instance *instance, size_t side, ek_flat *out, ek_error *error);

    /* Between turns: plays the game to its end with random choices, quickly, and gives the outcome and the turns that
     * took. The state is void afterwards. */
    size_t (*playout)(ek_instance *instance, ek_random *random, uint64_t *turns);
    /* Between turns: does as `turn`, counting each in `play->turns`, until that gives anything but EK_STEP_PLAYING or
     * the cap is reached. It may draw rolls and random choices itself, exactly as the oracle would, and checks the
     * budget. */
    ek_step (*finish)(ek_instance *instance, ek_oracle *oracle, ek_plain_play *play, ek_ending *ending,
                      ek_error *error);
    const ek_kernel *kernel;
    const struct ek_expander *expander; /* lists a state's moves directly; see expander.h */
    const struct ek_prover *prover;     /* proofs of its own; see proof.h */
    /* The player that plays this lineup's `best` and `worst` by a method of the game's own, or NULL. */
    const ek_player *(*best_player)(const ek_setup *setup, const ek_lineup *lineup);
    /* The mean work of a turn under random play, in a script's instructions. It is the same on every machine. */
    bool (*turn_work)(const ek_setup *setup, double *instructions, const ek_budget *budget, ek_error *error);
    /* Any thread may ask. It depends on timing, so only `meta` may show it. */
    ek_compilation (*compilation)(const ek_setup *setup);
    void (*release)(const ek_game *game);
};

/* `given` is an object of checked values for some of the game's rules, or NULL. It is copied. The setup borrows
 * `game`. */
ek_setup *ek_setup_open(const ek_game *game, const ek_value *given, const ek_budget *budget, ek_error *error);
void ek_setup_free(ek_setup *setup); /* accepts NULL */

/* Plays `begin`, or else one turn from the saved state. */
static inline ek_step ek_play_from(ek_instance *instance, bool in_begin, const uint8_t *state, size_t size,
                                   ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    const ek_game *game = instance->setup->game;
    if (in_begin) return game->begin(instance, oracle, ending, error);
    return game->load(instance, state, size, error) ? game->turn(instance, oracle, ending, error) : EK_STEP_FAILED;
}

static inline bool ek_is_being_compiled(const ek_setup *setup) {
    return setup->game->compilation != NULL && setup->game->compilation(setup).pending;
}

const ek_rule *ek_game_rule(const ek_game *game, const char *name); /* by its exact name, or NULL */
void ek_game_release(const ek_game *game);                          /* accepts NULL */

#endif
