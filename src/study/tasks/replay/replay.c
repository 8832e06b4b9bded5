/* One game for a seed, move by move, in words and states. */
#include "base/text/text.h"
#include "base/value/flat_forms.h"
#include "study/report/evidence.h"
#include "study/tasks/plan.h"
#include "study/tasks/replay/explain.h"
#include "study/trial/audit.h"
#include "study/words.h"

/* A value in memory takes a few times the room of its JSON. */
enum { MEMORY_PER_REPLY_BYTE = 4 };

typedef struct {
    ek_trial *trial;
    const ek_budget *budget;
    ek_match *match;
    ek_bytes words;
    ek_ending ending;
    ek_account account;
    ek_told_game told;
    int seat; /* the side whose view is shown, or -1 */
    ek_flat seen;
} replay;

static bool put_state(replay *r, ek_value *parent, const char *name, ek_error *error) {
    const ek_game *game = r->trial->setup->game;
    ek_instance *instance = ek_match_instance(r->match);
    if (r->seat < 0 || !game->traits.has_views)
        return game->show_state(instance, &r->trial->arena, parent, name, error);
    ek_flat_clear(&r->seen);
    if (!game->view(instance, (size_t)r->seat, &r->seen, error)) return false;
    if (r->seen.failed) return ek_fail_memory(error);
    ek_value *shown = ek_put_flat(&r->trial->arena, parent, name, r->seen.nodes);
    if (shown != NULL && shown->kind == EK_LIST && shown->count == 0) shown->kind = EK_OBJECT;
    return true;
}

static bool view(replay *r, ek_value *parent, const char *name, ek_error *error) {
    ek_arena *arena = &r->trial->arena;
    if (!put_state(r, parent, name, error)) return false;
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
    r->told.outcome = outcome;
    r->told.summary = ek_keep_words(arena, &words);
}

static bool play_game(replay *r, ek_value *reply, ek_error *error) {
    ek_arena *arena = &r->trial->arena;
    if (r->seat >= 0 && r->trial->setup->game->traits.has_views) {
        ek_match_listen_as(r->match, &r->words, (size_t)r->seat);
    } else {
        ek_match_listen(r->match, &r->words);
    }
    ek_step step = ek_match_begin(r->match, r->trial->spec.seed, &r->ending, error);
    if (step == EK_STEP_FAILED || !view(r, reply, "start", error)) return false;
    if (r->words.size > 0) ek_put_text(arena, reply, "start_text", ek_bytes_text(&r->words));
    ek_value *moves = r->told.moves = ek_put_list(arena, reply, "moves");
    if (moves == NULL) return ek_fail_memory(error);
    while (step == EK_STEP_PLAYING && ek_match_turns(r->match) < r->trial->max_turns) step = play_move(r, moves, error);
    if (step == EK_STEP_FAILED) return false;
    put_ending(r, step == EK_STEP_ENDED, reply);
    return true;
}

static bool find_seat(const ek_trial *trial, int *seat, ek_error *error) {
    const ek_setup *setup = trial->setup;
    const char *typed = trial->request->seen_by;
    *seat = typed == NULL ? -1 : ek_name_find(typed, setup->outcomes, setup->side_count);
    if (typed == NULL) return true;
    if (*seat < 0) {
        ek_fail(error, EK_BAD_REQUEST, "seen_by", "This game has no side \"%.80s\".", typed);
        return ek_suggest_name(error, typed, setup->outcomes, setup->side_count);
    }
    return setup->game->traits.has_views || !setup->game->traits.has_secrets ||
           ek_fail(error, EK_NOT_APPLICABLE, "seen_by",
                   "This game has secrets, but no view that says what a side can see. Give the script a view.");
}

static bool tell_game(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    const ek_game *game = trial->setup->game;
    ek_arena *arena = &trial->arena;
    ek_conditions conditions = ek_conditions_of(trial->setup, &trial->lineup, arena);
    ek_value *document = ek_put_object(arena, NULL, NULL);
    ek_put_text(arena, document, "game", game->name);
    ek_put_conditions(arena, document, &conditions);
    ek_put_integer(arena, document, "seed", (int64_t)trial->spec.seed);
    if (game->picture != NULL) ek_put_text(arena, document, "picture", game->picture);
    int seat;
    if (!find_seat(trial, &seat, error)) return false;
    if (seat >= 0) ek_put_text(arena, document, "seen_by", trial->setup->outcomes[seat]);
    ek_players players = ek_trial_players(trial);
    replay r = {.trial = trial,
                .budget = budget,
                .match = ek_match_new(&players, trial->max_turns, budget, error),
                .account = ek_account_open(budget, SIZE_MAX, "A replay"),
                .seat = seat,
                .told = {.document = document}};
    bool played = r.match != NULL && play_game(&r, document, error);
    unsigned notices = played ? ek_match_instance(r.match)->notices : 0;
    ek_match_free(r.match);
    ek_flat_free(&r.seen);
    ek_bytes_free(&r.words);
    ek_account_close(&r.account);
    if (!played || (trial->request->explain && !ek_explain_replay(trial, &r.told, budget, error))) return false;
    bool knows_more = trial->request->explain && seat >= 0 && game->traits.has_views;
    ek_put_format(arena, document, "summary", "%s%s", r.told.summary,
                  knows_more ? " The chances are those of an onlooker who sees every secret." : "");
    trial->result = document;
    return ek_trial_audit(trial, notices, budget, error) &&
           ek_preparation_report(trial->players, false, arena, document, &trial->warnings, budget, error);
}

static bool start(ek_trial *trial, const ek_budget *budget, ek_error *error) {
    int seat;
    if (!find_seat(trial, &seat, error)) return false;
    if (trial->request->explain) return ek_odds_prepare(trial, EK_CHAIN_PICK, tell_game, budget, error);
    return ek_trial_prepare_players(trial, 0, tell_game, budget, error);
}

static void write_reply(const ek_trial *trial, ek_result *reply) {
    reply->document = trial->result;
    ek_put_reply_warnings(&reply->arena, reply->document, trial->request, trial->warnings.first);
}

static const ek_trial_type trial_type = {.start = start, .write_reply = write_reply};
static const ek_planner planner = {ek_plan_single, {&trial_type}};

const ek_task_descriptor ek_replay_task = {
    .summary = "Show one game, move by move",
    .examples = "seed=7\ngame.lua explain=true",
    .fields = EK_PLAY_FIELDS | EK_FIELD(EXPLAIN) | EK_FIELD(SEEN_BY),
    .planner = &planner,
};
