/* One game for a seed, move by move, in words and states. */
#include "base/text.h"
#include "study/report/report.h"
#include "study/report/words.h"
#include "study/tasks/plan.h"
#include "study/tasks/replay/explain.h"

/* A value in memory takes a few times the room of its JSON. */
enum { MEMORY_PER_REPLY_BYTE = 4 };

typedef struct {
    ek_trial *trial;
    const ek_budget *budget;
    ek_match *match;
    ek_bytes words;
    ek_ending ending;
    ek_account account;
} replay;

static bool view(replay *r, ek_value *parent, const char *name, ek_error *error) {
    ek_arena *arena = &r->trial->arena;
    if (!r->trial->setup->game->show_state(ek_match_instance(r->match), arena, parent, name, error)) return false;
    if (arena->failed || r->words.failed) return ek_fail_memory(error);
    if (arena->size / MEMORY_PER_REPLY_BYTE > r->budget->limits.reply_bytes)
        return ek_fail(error, EK_BEYOND_LIMIT, "max_turns",
                       "This game's states outgrow the limit of %zu MiB on a reply by turn %s. Set max_turns below "
                       "that to see its start.",
                       r->budget->limits.reply_bytes / EK_MIB, ek_grouped(ek_match_turns(r->match)).text);
    return ek_account_charge(&r->account, arena->size - r->account.held, error);
}

static ek_step play_move(replay *r, ek_value *moves, ek_error *error) {
    ek_arena *arena = &r->trial->arena;
    if (moves->count == EK_MAX_REPLAY_MOVES) {
        ek_fail(error, EK_BEYOND_LIMIT, "max_turns",
                "This game runs past the limit of %s moves in a replay. Set max_turns to %d to see its start.",
                ek_grouped(EK_MAX_REPLAY_MOVES).text, EK_MAX_REPLAY_MOVES);
        return EK_STEP_FAILED;
    }
    r->words.size = 0;
    ek_step step = ek_match_turn(r->match, &r->ending, error);
    if (step == EK_STEP_FAILED) return step;
    ek_value *move = ek_put_object(arena, moves, NULL);
    ek_put_integer(arena, move, "turn", (int64_t)ek_match_turns(r->match));
    ek_put_text(arena, move, "text", ek_bytes_text(&r->words));
    return view(r, move, "state", error) ? step : EK_STEP_FAILED;
}

static void put_ending(replay *r, bool ended, ek_value *reply) {
    ek_arena *arena = &r->trial->arena;
    const ek_setup *setup = r->trial->setup;
    size_t outcome = ended ? r->ending.outcome : setup->outcome_count;
    uint64_t turns = ek_match_turns(r->match);
    ek_put_text(arena, reply, "outcome", ek_outcome_name(setup, outcome));
    ek_value *measures = ek_put_object(arena, reply, "measures");
    ek_put_integer(arena, measures, EK_TURNS, (int64_t)turns);
    for (size_t i = 0; ended && i < r->ending.measure_count; i++)
        ek_put_integer(arena, measures, r->ending.measures[i].name, r->ending.measures[i].value);
    ek_bytes words = {0};
    if (outcome < setup->side_count) {
        ek_add_side_doing(&words, setup->outcomes[outcome], "win");
    } else if (!ended || outcome == setup->side_count) {
        ek_bytes_format(&words, "the game is %s", ended ? "drawn" : "still unfinished");
    } else {
        ek_bytes_format(&words, "the game ends in \"%s\"", setup->outcomes[outcome]);
    }
    ek_bytes_format(&words, " after %s turn%s", ek_grouped(turns).text, turns == 1 ? "" : "s");
    ek_end_first_sentence(&words);
    ek_put_words(arena, reply, "summary", &words);
}

static bool play_game(replay *r, ek_value *reply, ek_error *error) {
    ek_arena *arena = &r->trial->arena;
    ek_match_listen(r->match, &r->words);
    ek_step step = ek_match_begin(r->match, r->trial->spec.seed, &r->ending, error);
    if (step == EK_STEP_FAILED || !view(r, reply, "start", error)) return false;
    if (r->words.size > 0) ek_put_text(arena, reply, "start_text", ek_bytes_text(&r->words));
    ek_value *moves = ek_put_list(arena, reply, "moves");
    if (moves == NULL) return ek_fail_memory(error);
    while (step == EK_STEP_PLAYING && ek_match_turns(r->match) < r->trial->max_turns) step = play_move(r, moves, error);
    if (step == EK_STEP_FAILED) return false;
    put_ending(r, step == EK_STEP_ENDED, reply);
    return true;
}

static bool prepare(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    bool explains = trial->request->explain;
    ek_odds_source odds = EK_ODDS_FROM_PLAYOUTS;
    if (explains ? !ek_odds_prepare(trial, EK_CHAIN_PICK, &odds, budget, error)
                 : !ek_trial_find_policy(trial, budget, error))
        return false;
    const ek_game *game = trial->setup->game;
    ek_arena *arena = &trial->arena;
    trial->answer = ek_put_object(arena, NULL, NULL);
    ek_put_text(arena, trial->answer, "game", game->name);
    ek_put_rules_and_strategy(arena, trial->answer, trial->setup, &trial->lineup);
    ek_put_integer(arena, trial->answer, "seed", (int64_t)trial->spec.seed);
    if (game->picture != NULL) ek_put_text(arena, trial->answer, "picture", game->picture);
    ek_players players = ek_trial_players(trial);
    replay r = {.trial = trial,
                .budget = budget,
                .match = ek_match_new(&players, trial->max_turns, budget, error),
                .account = ek_account_open(budget, SIZE_MAX, "A replay")};
    bool played = r.match != NULL && play_game(&r, trial->answer, error);
    ek_match_free(r.match);
    ek_bytes_free(&r.words);
    ek_account_close(&r.account);
    return played && (!explains || ek_explain_replay(trial, odds, budget, error));
}

static bool describe(const ek_plan *plan, uint64_t id, ek_arena *arena, ek_trial_spec *spec) {
    static const ek_trial_type type = {.prepare = prepare};
    (void)plan, (void)arena;
    spec->type = &type;
    return id == 0;
}

static const ek_planner planner = {.plan = ek_plan_single, .describe = describe, .single = true};

const ek_task_descriptor ek_replay_task = {
    .summary = "Show one game, move by move",
    .examples = "seed=7\ngame.lua explain=true",
    .fields = EK_PLAY_FIELDS | EK_FIELD(EXPLAIN),
    .planner = &planner,
};
