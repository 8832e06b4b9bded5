/* Each game is played twice: first to learn its length and its winner, then to look at the chances along the way.
 * A look starts with a few playouts and doubles them only while one of the measures hangs on the result. */
#include "study/tasks/profile/estimated_drama.h"

#include <math.h>

#include "engine/graph/drama.h"
#include "study/tasks/profile/readings.h"

enum {
    FIRST_PLAYOUTS = 32,
    THRESHOLD_FACTOR = 4 /* few looks fall near a threshold, so those can afford more playouts */
};

/* In standard errors. A new favourite must lead so clearly that noise does it once in 15,000 tests. */
static const double clear_lead = 4, settled = 3, doubt = 2;

/* In small games a chance often lies right on a threshold. One that is measured this finely, and still cannot be told
 * from the threshold, is taken to lie on it. */
static const double fine_error = 0.01;

typedef struct {
    ek_playouts *playouts;
    const ek_drama_effort *effort;
    size_t sides;
    double start, start_games;
    ek_readings read;
} watch;

/* How far the winner's chance lies above a threshold, and the standard error of that. */
typedef struct {
    double height, error;
} gap;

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

/* `variance` is the threshold's own. */
static gap gap_to(const watch *w, double threshold, double variance) {
    return (gap){ek_playouts_chance(w->playouts, w->read.winner) - threshold,
                 sqrt(threshold * (1 - threshold) / (double)w->playouts->games + variance)};
}

static gap gap_to_comeback(const watch *w) {
    double share = EK_COMEBACK_SHARE;
    return gap_to(w, share * w->start, share * share * w->start * (1 - w->start) / w->start_games);
}

static bool is_settled(gap found) { return fabs(found.height) >= settled * found.error; }

/* The height with doubt settled so that a fall below the threshold is least or most likely. */
static double height_of(gap found, int reading) {
    if (found.error <= fine_error) return fabs(found.height) < doubt * found.error ? 0 : found.height;
    return found.height + (EK_LIKELY - reading) * doubt * found.error;
}

static bool needs_more(const watch *w, bool at_start) {
    uint64_t games = w->playouts->games;
    double lead;
    size_t leader = leader_of(w, &lead);
    if (w->sides > 1 && games < w->effort->playouts &&
        lead < (leader == w->read.favourites[EK_LIKELY] ? doubt : clear_lead))
        return true;
    if (w->read.winner == EK_NOBODY || games >= THRESHOLD_FACTOR * w->effort->playouts) return false;
    return at_start || !is_settled(gap_to(w, EK_DECIDED_CHANCE, 0)) ||
           (!w->read.came_back[EK_LEAST] && !is_settled(gap_to_comeback(w)));
}

/* The next look, or the end, is `stride` turns on. The game may have been decided anywhere up to there. */
static bool look(watch *w, uint64_t turn, uint64_t stride, ek_error *error) {
    uint64_t games = w->effort->playouts < FIRST_PLAYOUTS ? w->effort->playouts : FIRST_PLAYOUTS;
    do {
        if (!ek_playouts_extend(w->playouts, games, error)) return false;
        games *= 2;
    } while (needs_more(w, turn == 0));
    double lead;
    size_t leader = leader_of(w, &lead);
    if (lead > 0) ek_read_favourite(&w->read, EK_MOST, leader);
    for (int reading = EK_LEAST; reading < EK_MOST && lead >= clear_lead; reading++)
        ek_read_favourite(&w->read, reading, leader);
    if (w->read.winner == EK_NOBODY) return true;
    if (turn == 0) {
        w->start = ek_playouts_chance(w->playouts, w->read.winner);
        w->start_games = (double)w->playouts->games;
    }
    const uint64_t decided[EK_READINGS] = {turn + 1, turn + (stride + 1) / 2, turn + stride};
    for (int reading = EK_LEAST; reading < EK_READINGS; reading++) {
        if (turn > 0 && height_of(gap_to_comeback(w), reading) <= 0) w->read.came_back[reading] = 1;
        if (height_of(gap_to(w, EK_DECIDED_CHANCE, 0), reading) < 0) w->read.decided[reading] = decided[reading];
    }
    return true;
}

static bool watch_game(watch *w, ek_match *live, uint64_t seed, uint64_t turns, ek_error *error) {
    uint64_t stride = (turns + w->effort->looks - 1) / w->effort->looks;
    ek_ending ending;
    if (ek_match_begin(live, seed, &ending, error) == EK_STEP_FAILED) return false;
    for (uint64_t turn = 0; turn < turns; turn++) {
        if (turn % stride == 0 && (!ek_playouts_start(w->playouts, live, seed, error) ||
                                   !look(w, turn, turns - turn < stride ? turns - turn : stride, error)))
            return false;
        if (ek_match_turn(live, &ending, error) == EK_STEP_FAILED) return false;
    }
    return true;
}

static bool measure_game(watch w, ek_match *live, uint64_t seed, ek_tally *tally, ek_error *error) {
    ek_ending ending;
    ek_step step = ek_match_play(live, seed, &ending, error);
    if (step == EK_STEP_PLAYING) tally->unfinished++;
    if (step != EK_STEP_ENDED) return step == EK_STEP_PLAYING;
    w.read = ek_start_readings(live, &ending, w.sides, tally);
    uint64_t turns = ek_match_turns(live) - w.playouts->trial->setup->turns_before;
    if (w.effort->source == EK_ODDS_FROM_PLAYOUTS && !watch_game(&w, live, seed, turns, error)) return false;
    ek_count_readings(&w.read, turns, tally);
    return true;
}

bool ek_estimate_drama(const ek_trial *trial, const ek_drama_effort *effort, const ek_block *block, ek_tally *tally,
                       const ek_budget *budget, ek_error *error) {
    ek_players players = ek_trial_players(trial);
    ek_playouts playouts = {0};
    ek_match *live = ek_match_new(&players, block->max_turns, budget, error);
    bool fine = live != NULL && ek_playouts_open(&playouts, trial, block->max_turns, effort->searches, budget, error);
    watch fresh = {.playouts = &playouts, .effort = effort, .sides = trial->setup->side_count};
    for (uint64_t game = block->first_game; fine && game < block->first_game + block->games; game++)
        fine = measure_game(fresh, live, ek_game_seed(block->seed, game), tally, error);
    ek_playouts_close(&playouts);
    ek_match_free(live);
    return fine;
}
