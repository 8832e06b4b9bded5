/* Each game is played twice: first to learn its length and its winner, then to look at the chances along the way.
 * A look starts with a few playouts and doubles them only while one of the measures hangs on the result. */
#include "study/profile/estimated_drama.h"

#include <math.h>

#include "evenkeel/drama.h"

enum {
    NOBODY = EK_MAX_SIDES,
    FIRST_PLAYOUTS = 32,
    THRESHOLD_FACTOR = 4 /* few looks fall near a threshold, so those can afford more playouts */
};

/* In standard errors. A new favourite must lead so clearly that noise does it once in 15,000 tests. A chance within
 * `doubt` of a threshold counts as on it, because in small games it often is. */
static const double clear_lead = 4, settled = 3, doubt = 2;

typedef struct {
    ek_playouts *playouts;
    const ek_drama_effort *effort;
    size_t sides, winner; /* NOBODY if there is none */
    size_t favourite, apparent;
    uint64_t changes, apparent_changes;
    double start, start_games;
    bool came_back, below;
} watch;

/* The side with the most wins, and by how many standard errors it leads the next. */
static size_t leader_of(const watch *w, double *lead) {
    const uint64_t *wins = w->playouts->wins;
    size_t leader = 0;
    uint64_t next = 0;
    for (size_t side = 1; side < w->sides; side++)
        if (wins[side] > wins[leader]) leader = side;
    for (size_t side = 0; side < w->sides; side++)
        if (side != leader && wins[side] > next) next = wins[side];
    *lead = wins[leader] == next ? 0 : (double)(wins[leader] - next) / sqrt((double)(wins[leader] + next));
    return leader;
}

/* How many standard errors the winner's chance lies above a threshold that has this variance of its own. */
static double height_above(const watch *w, double threshold, double variance) {
    double error = sqrt(threshold * (1 - threshold) / (double)w->playouts->games + variance);
    return (ek_playouts_chance(w->playouts, w->winner) - threshold) / fmax(error, 1e-12);
}

static double above_comeback(const watch *w) {
    double share = EK_COMEBACK_SHARE;
    return height_above(w, share * w->start, share * share * w->start * (1 - w->start) / w->start_games);
}

static bool needs_more(const watch *w, bool at_start) {
    uint64_t games = w->playouts->games;
    double lead;
    size_t leader = leader_of(w, &lead);
    if (w->sides > 1 && games < w->effort->playouts && lead < (leader == w->favourite ? doubt : clear_lead))
        return true;
    if (w->winner == NOBODY || games >= THRESHOLD_FACTOR * w->effort->playouts) return false;
    return at_start || fabs(height_above(w, EK_DECIDED_CHANCE, 0)) < settled ||
           (!w->came_back && fabs(above_comeback(w)) < settled);
}

static void hand_over(size_t *holder, size_t leader, uint64_t *changes) {
    *changes += *holder != NOBODY && *holder != leader;
    *holder = leader;
}

static bool look(watch *w, bool at_start, ek_error *error) {
    uint64_t games = w->effort->playouts < FIRST_PLAYOUTS ? w->effort->playouts : FIRST_PLAYOUTS;
    do {
        if (!ek_playouts_extend(w->playouts, games, error)) return false;
        games *= 2;
    } while (needs_more(w, at_start));
    double lead;
    size_t leader = leader_of(w, &lead);
    if (lead > 0) hand_over(&w->apparent, leader, &w->apparent_changes);
    if (lead >= clear_lead) hand_over(&w->favourite, leader, &w->changes);
    if (w->winner == NOBODY) return true;
    if (at_start) {
        w->start = ek_playouts_chance(w->playouts, w->winner);
        w->start_games = (double)w->playouts->games;
    } else if (above_comeback(w) < doubt) {
        w->came_back = true;
    }
    w->below = height_above(w, EK_DECIDED_CHANCE, 0) < -doubt;
    return true;
}

/* Gives the turn at which the game was decided. Between two looks, that is taken to be half way. */
static bool watch_game(watch *w, ek_match *live, uint64_t seed, uint64_t turns, uint64_t *decided, ek_error *error) {
    uint64_t stride = (turns + w->effort->looks - 1) / w->effort->looks;
    ek_ending ending;
    if (ek_match_begin(live, seed, &ending, error) == EK_STEP_FAILED) return false;
    for (uint64_t turn = 0; turn < turns; turn++) {
        if (turn % stride == 0) {
            if (!ek_playouts_start(w->playouts, live, seed, error) || !look(w, turn == 0, error)) return false;
            if (w->below) *decided = turn + ((turns - turn < stride ? turns - turn : stride) + 1) / 2;
        }
        if (ek_match_turn(live, &ending, error) == EK_STEP_FAILED) return false;
    }
    return true;
}

static void count_decisions(const ek_match *live, ek_tally *tally) {
    uint64_t decisions = 0, choosers = 0;
    for (size_t side = 0; side < EK_MAX_SIDES; side++) {
        decisions += ek_match_decisions(live, side);
        choosers |= (uint64_t)(ek_match_decisions(live, side) > 0) << side;
    }
    ek_tally_add_measure(tally, EK_DECISIONS, (int64_t)(decisions < INT32_MAX ? decisions : INT32_MAX), 1);
    ek_tally_add_measure(tally, EK_CHOOSERS, (int64_t)choosers, 1);
}

static bool measure_game(watch w, ek_match *live, uint64_t seed, ek_tally *tally, ek_error *error) {
    ek_ending ending;
    ek_step step = ek_match_begin(live, seed, &ending, error);
    if (step == EK_STEP_PLAYING) step = ek_match_finish(live, &ending, error);
    if (step == EK_STEP_PLAYING) tally->unfinished++;
    if (step != EK_STEP_ENDED) return step == EK_STEP_PLAYING;
    tally->outcomes[ending.outcome]++;
    count_decisions(live, tally);
    w.winner = ending.outcome < w.sides ? ending.outcome : NOBODY;
    uint64_t turns = ek_match_turns(live) - w.playouts->trial->setup->turns_before, decided = 0;
    if (w.effort->source == EK_ODDS_FROM_PLAYOUTS && !watch_game(&w, live, seed, turns, &decided, error)) return false;
    if (w.winner != NOBODY) {
        hand_over(&w.favourite, w.winner, &w.changes);
        hand_over(&w.apparent, w.winner, &w.apparent_changes);
        ek_tally_add_measure(tally, EK_COMEBACK, w.came_back, 1);
        ek_tally_add_measure(tally, EK_DECIDED_AT, (int64_t)ek_decided_at_parts(decided, turns), 1);
    }
    ek_tally_add_measure(tally, EK_LEAD_CHANGES, (int64_t)w.changes, 1);
    ek_tally_add_measure(tally, EK_APPARENT_CHANGES, (int64_t)w.apparent_changes, 1);
    return true;
}

bool ek_estimate_drama(const ek_trial *trial, const ek_drama_effort *effort, const ek_block *block, ek_tally *tally,
                       const ek_budget *budget, ek_error *error) {
    ek_players players = ek_trial_players(trial);
    ek_playouts playouts = {0};
    ek_match *live = ek_match_new(&players, block->max_turns, budget, error);
    bool fine = live != NULL && ek_playouts_open(&playouts, trial, budget, error);
    watch fresh = {&playouts, effort, trial->setup->side_count, .favourite = NOBODY, .apparent = NOBODY};
    for (uint64_t game = block->first_game; fine && game < block->first_game + block->games; game++)
        fine = measure_game(fresh, live, ek_game_seed(block->seed, game), tally, error);
    ek_playouts_close(&playouts);
    ek_match_free(live);
    return fine;
}
