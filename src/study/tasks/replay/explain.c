#include "study/tasks/replay/explain.h"

#include <math.h>
#include <string.h>

#include "engine/statistics.h"
#include "study/chances/learned_odds.h"

enum { FEWEST_PLAYOUTS = 8, FEWEST_SEARCHING_PLAYOUTS = 30, SURVEY_TURNS = 20000, MOST_PLAYOUTS = 4000 };
enum { ENOUGH_PLAYOUTS = 400 }; /* about as close as learned chances come */

typedef struct {
    ek_trial *trial;
    ek_told_game *told;
    ek_odds_source source;
    ek_match *match;
    ek_playouts playouts;
    uint64_t playouts_per_move;
    ek_learned_chances *learned; /* in place of playouts, or NULL */
    ek_chances_reader *reader;
    ek_odds_quality quality;
    double chances[EK_MAX_SIDES];
    struct {
        uint64_t turn;
        size_t side;
        double from, to;
    } swing; /* the largest so far */
} explanation;

static bool find_chances(explanation *e, ek_step step, ek_error *error) {
    const ek_setup *setup = e->trial->setup;
    if (step == EK_STEP_FAILED) return false;
    if (step == EK_STEP_ENDED || e->source == EK_ODDS_CERTAIN) {
        if (step == EK_STEP_PLAYING && e->told->outcome == setup->outcome_count)
            return ek_fail(error, EK_BAD_REQUEST, "max_turns", "To explain this game, let it run to its end.");
        for (size_t side = 0; side < setup->side_count; side++) e->chances[side] = side == e->told->outcome;
        return true;
    }
    if (e->source == EK_ODDS_FROM_GRAPH)
        return ek_chain_chances(e->trial->chain, ek_match_instance(e->match), e->chances, error);
    if (e->reader != NULL) return ek_read_chances(e->reader, ek_match_instance(e->match), e->chances, error);
    if (!ek_playouts_start(&e->playouts, e->match, e->trial->spec.seed, error) ||
        !ek_playouts_extend(&e->playouts, e->playouts_per_move, error))
        return false;
    for (size_t side = 0; side < setup->side_count; side++) e->chances[side] = ek_playouts_chance(&e->playouts, side);
    return true;
}

static void put_chances(explanation *e, ek_value *parent, const char *name) {
    const ek_setup *setup = e->trial->setup;
    ek_value *chances = ek_put_object(&e->trial->arena, parent, name);
    for (size_t side = 0; side < setup->side_count; side++)
        ek_put_real(&e->trial->arena, chances, setup->outcomes[side], e->chances[side]);
}

/* Of a rise and a fall of the same size, the rise is named. */
static void note_swing(explanation *e, const double *before) {
    for (size_t side = 0; side < e->trial->setup->side_count; side++) {
        double change = e->chances[side] - before[side], largest = e->swing.to - e->swing.from;
        bool same_move = e->swing.turn == ek_match_turns(e->match);
        double needed = fabs(largest) + (same_move && change > 0 && largest < 0 ? -EK_EXACT_BOUND : EK_EXACT_BOUND);
        if (fabs(change) <= needed) continue;
        e->swing.turn = ek_match_turns(e->match);
        e->swing.side = side;
        e->swing.from = before[side];
        e->swing.to = e->chances[side];
    }
}

static double standard_error(const explanation *e) {
    return e->learned != NULL ? e->quality.error : 1 / (2 * sqrt((double)e->playouts_per_move));
}

/* The largest of many noisy differences is large by chance alone, so each move gets a share of the chance to be wrong.
 */
static bool is_clear_of_noise(const explanation *e, double moves) {
    double z = ek_normal_z(1 - (1 - e->trial->request->confidence) / fmax(1, moves));
    return fabs(e->swing.to - e->swing.from) > z * M_SQRT2 * standard_error(e);
}

static void put_findings(explanation *e, double moves) {
    ek_arena *arena = &e->trial->arena;
    ek_value *reply = e->told->document;
    bool estimated = e->source == EK_ODDS_FROM_PLAYOUTS;
    ek_put_text(arena, reply, "chances_method", estimated ? "estimated" : "exact");
    const ek_player *slow = ek_lineup_slow_player(&e->trial->lineup);
    if (estimated && slow != NULL && ek_lineup_slow_player(&e->playouts.lineup) == NULL) {
        ek_put_text(arena, reply, "chances_assume", slow->stand_in->name);
        e->told->summary = ek_arena_format(
            arena, "%s The chances are those of %s play in place of %s, which is too slow to estimate them.",
            e->told->summary, slow->stand_in->name, slow->name);
    }
    if (estimated) {
        double z = ek_normal_z(e->trial->request->confidence);
        ek_put_integer(arena, reply, "playouts",
                       (int64_t)(e->learned != NULL ? e->quality.games : e->playouts_per_move));
        ek_put_real(arena, reply, "chances_margin", z * standard_error(e));
        if (e->learned != NULL) ek_put_calibration(arena, reply, &e->quality);
    }
    if (e->swing.turn == 0 || (estimated && !is_clear_of_noise(e, moves))) {
        ek_put_null(arena, reply, "turning_point");
        return;
    }
    ek_value *swing = ek_put_object(arena, reply, "turning_point");
    ek_put_integer(arena, swing, "turn", (int64_t)e->swing.turn);
    ek_put_text(arena, swing, "side", e->trial->setup->outcomes[e->swing.side]);
    ek_put_real(arena, swing, "from", e->swing.from);
    ek_put_real(arena, swing, "to", e->swing.to);
}

static bool follow_game(explanation *e, ek_value *moves, const ek_budget *budget, ek_error *error) {
    ek_budget from_now = *budget;
    from_now.started_cpu = ek_thread_seconds();
    double left = moves->count;
    ek_ending ending;
    if (!find_chances(e, ek_match_begin(e->match, e->trial->spec.seed, &ending, error), error)) return false;
    put_chances(e, e->told->document, "start_chances");
    for (ek_value *move = moves->first; move != NULL; move = move->next) {
        double before[EK_MAX_SIDES];
        memcpy(before, e->chances, sizeof before);
        if (!find_chances(e, ek_match_turn(e->match, &ending, error), error)) return false;
        put_chances(e, move, "chances");
        note_swing(e, before);
        /* Playouts get shorter as the game goes on, so the work left goes with the square of the moves left. */
        double share_left = --left / moves->count;
        if (!ek_budget_pace(&from_now, 1 - share_left * share_left, error)) return false;
    }
    put_findings(e, moves->count);
    return true;
}

static bool open_estimate(explanation *e, double states, const ek_budget *budget, ek_error *error) {
    const ek_trial *trial = e->trial;
    ek_survey survey;
    /* The request's cap only cuts the telling short, so the chances are those of the whole game. */
    uint64_t usual = trial->setup->game->max_turns, max_turns = trial->max_turns < usual ? usual : trial->max_turns;
    if (!ek_take_survey(trial, max_turns, SURVEY_TURNS, &survey, budget, error)) return false;
    double turns = ek_affordable_turns(trial->setup->game, &survey) / 2 / states;
    bool are_few = turns / ek_playout_cost(&survey, &trial->lineup) < ENOUGH_PLAYOUTS;
    if (ek_must_learn_odds(trial) || (are_few && ek_can_learn_odds(trial))) {
        e->learned =
            ek_learn_odds(trial, max_turns, ek_games_to_learn_from(trial, &survey), &e->quality, budget, error);
        if (e->learned != NULL) e->reader = ek_chances_reader_new(e->learned, error);
        return e->reader != NULL;
    }
    bool searches = turns / ek_playout_cost(&survey, &trial->lineup) >= FEWEST_SEARCHING_PLAYOUTS;
    if (!ek_playouts_open(&e->playouts, trial, max_turns, searches, budget, error)) return false;
    e->playouts_per_move =
        (uint64_t)fmax(FEWEST_PLAYOUTS, fmin(turns / ek_playout_cost(&survey, &e->playouts.lineup), MOST_PLAYOUTS));
    return true;
}

bool ek_explain_replay(ek_trial *trial, ek_told_game *told, const ek_budget *budget, ek_error *error) {
    if (trial->arena.failed) return ek_fail_memory(error);
    ek_value *moves = told->moves;
    ek_odds_source source = ek_odds_source_of(trial);
    ek_players players = ek_trial_players(trial);
    explanation e = {.trial = trial,
                     .told = told,
                     .source = source,
                     .match = ek_match_new(&players, trial->max_turns, budget, error)};
    bool explained = e.match != NULL &&
                     (source != EK_ODDS_FROM_PLAYOUTS || open_estimate(&e, moves->count + 1.0, budget, error)) &&
                     follow_game(&e, moves, budget, error);
    ek_playouts_close(&e.playouts);
    ek_chances_reader_free(e.reader);
    ek_learned_chances_free(e.learned);
    ek_match_free(e.match);
    return explained;
}
