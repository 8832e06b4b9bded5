#include "study/tasks/profile/learned_drama.h"

#include <math.h>

#include "engine/graph/drama.h"
#include "study/tasks/profile/readings.h"

/* In typical misses: how far a new favourite must lead under each reading, and how far a chance may be from a threshold
 * and still be in doubt. */
static const double needed_leads[EK_READINGS] = {3, 1, 0}, doubt = 1.5;

typedef struct {
    ek_match *live;
    ek_chances_reader *reader;
    size_t sides;
    double miss;
    ek_bytes chances; /* of doubles: each side's, before each turn */
} watch;

static ek_step play_game(watch *w, uint64_t seed, uint64_t max_turns, ek_ending *ending, ek_error *error) {
    w->chances.size = 0;
    ek_step step = ek_match_begin(w->live, seed, ending, error);
    while (step == EK_STEP_PLAYING && ek_match_turns(w->live) < max_turns) {
        double chances[EK_MAX_SIDES];
        if (!ek_read_chances(w->reader, ek_match_instance(w->live), chances, error)) return EK_STEP_FAILED;
        ek_bytes_add(&w->chances, chances, w->sides * sizeof *chances);
        step = ek_match_turn(w->live, ending, error);
    }
    return !w->chances.failed || ek_fail_memory(error) ? step : EK_STEP_FAILED;
}

static void read_lead(const watch *w, const double *chances, ek_readings *readings) {
    size_t leader = 0;
    double next = 0;
    for (size_t side = 1; side < w->sides; side++)
        if (chances[side] > chances[leader]) leader = side;
    for (size_t side = 0; side < w->sides; side++)
        if (side != leader) next = fmax(next, chances[side]);
    for (int reading = EK_LEAST; reading < EK_READINGS; reading++)
        if (chances[leader] - next > needed_leads[reading] * w->miss) ek_read_favourite(readings, reading, leader);
}

/* A chance near 0 or 1 has less room to miss. */
static double threshold_for(const watch *w, double threshold, int reading) {
    return threshold + (reading - EK_LIKELY) * doubt * w->miss * 2 * sqrt(threshold * (1 - threshold));
}

static void read_winner(const watch *w, double chance, double start, uint64_t turn, ek_readings *readings) {
    for (int reading = EK_LEAST; reading < EK_READINGS; reading++) {
        if (turn > 0 && chance <= threshold_for(w, EK_COMEBACK_SHARE * start, reading))
            readings->came_back[reading] = 1;
        if (chance < threshold_for(w, EK_DECIDED_CHANCE, reading)) readings->decided[reading] = turn + 1;
    }
}

static void count_game(const watch *w, const ek_ending *ending, ek_tally *tally) {
    ek_readings readings = ek_start_readings(w->live, ending, w->sides, tally);
    const double *first = (const double *)w->chances.data;
    uint64_t turns = w->chances.size / (w->sides * sizeof *first);
    for (uint64_t turn = 0; first != NULL && turn < turns; turn++) {
        const double *chances = first + turn * w->sides;
        read_lead(w, chances, &readings);
        if (readings.winner != EK_NOBODY)
            read_winner(w, chances[readings.winner], first[readings.winner], turn, &readings);
    }
    /* Learned chances are smoother than true ones, so as many changes may go unseen as are seen and in doubt. */
    readings.changes[EK_MOST] += readings.changes[EK_MOST] - readings.changes[EK_LIKELY];
    ek_count_readings(&readings, turns, tally);
}

bool ek_play_learned_drama(const ek_trial *trial, const ek_learned_chances *chances, const ek_odds_quality *quality,
                           const ek_block *block, ek_tally *tally, const ek_budget *budget, ek_error *error) {
    ek_players players = ek_trial_players(trial);
    watch w = {.live = ek_match_new(&players, block->max_turns, budget, error),
               .sides = trial->setup->side_count,
               .miss = quality->error};
    if (w.live != NULL) w.reader = ek_chances_reader_new(chances, error);
    bool fine = w.reader != NULL;
    for (uint64_t game = block->first_game; fine && game < block->first_game + block->games; game++) {
        ek_match_use_replica(w.live, game % ek_lineup_replicas(&trial->lineup));
        ek_ending ending;
        ek_step step = play_game(&w, ek_game_seed(block->seed, game), block->max_turns, &ending, error);
        if (step == EK_STEP_ENDED) count_game(&w, &ending, tally);
        tally->unfinished += step == EK_STEP_PLAYING;
        fine = step != EK_STEP_FAILED;
    }
    ek_bytes_free(&w.chances);
    ek_chances_reader_free(w.reader);
    ek_match_free(w.live);
    return fine;
}
