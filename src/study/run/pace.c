#include "study/run/pace.h"

#include <math.h>

/* Seconds of play before its pace is trusted. */
static const double cpu_sample = 0.25, wall_sample = 2;

static double round_size(const ek_round *round) { return (double)(round->trials->count - round->trials->round_first); }

/* Where players are prepared in stages, that is taken to be most of the work. */
static double share_done(const ek_active_trial *active) {
    static const double preparing = 0.7;
    if (active->phase == EK_PHASE_PREPARING) return preparing * active->prepared_share;
    double played = fmin(1, (double)active->blocks.games_back / ek_blocks_expected_games(&active->blocks));
    return active->stage.parts > 0 ? preparing + (1 - preparing) * played : played;
}

double ek_round_progress(const ek_round *round) {
    double trials = (double)round->trials->round_ended;
    for (const ek_active_trial *active = round->active; active != NULL; active = active->next)
        trials += share_done(active);
    return round_size(round) == 0 ? 0 : trials / round_size(round);
}

/* As a multiple of those that have been timed. */
static double games_to_come(const ek_active_trial *active) {
    if (active->pace.games == 0) return 0;
    return (ek_blocks_expected_games(&active->blocks) - (double)active->blocks.games_back) / active->pace.games;
}

/* Games are all alike, so a short sample tells their pace well. CPU time shows what the work would take with every
 * worker to itself. Wall time shows what it takes on this machine now, and counts half, since other work may end. */
static double seconds_to_play(const ek_round *round, const ek_active_trial *active) {
    if (active == NULL) return 0;
    /* One of several trials may simply have waited for the others. */
    double wall = round_size(round) == 1 ? ek_now() - active->pace.began : 0, cpu = active->pace.cpu_seconds;
    return games_to_come(active) * fmax(cpu < cpu_sample ? 0 : cpu / round->workers, wall < wall_sample ? 0 : wall / 2);
}

/* The trials begun stand for the rest. Only their play is projected, since preparing is paid once. */
static double seconds_to_end_round(const ek_round *round, double max_seconds) {
    double spent = round->cpu_seconds, cost = spent, begun = (double)round->trials->round_ended;
    if (round_size(round) == 1 || spent < fmax(0.5, max_seconds / 20)) return 0;
    for (const ek_active_trial *active = round->active; active != NULL; active = active->next) {
        begun++;
        if (active->pace.cpu_seconds >= cpu_sample && !active->trial.spec.gives_up)
            cost += active->pace.cpu_seconds * games_to_come(active);
    }
    return begun == 0 ? 0 : (cost / begun * round_size(round) - spent) / round->workers;
}

double ek_round_overrun(const ek_round *round, const ek_active_trial *playing, double max_seconds,
                        double seconds_left) {
    /* Rows differ in cost, so those to come get much more benefit of the doubt than games do. */
    static const double games_margin = 1.1, rows_margin = 3;
    double games = seconds_to_play(round, playing), rows = seconds_to_end_round(round, max_seconds);
    return games <= games_margin * seconds_left && rows <= rows_margin * seconds_left ? 0 : fmax(games, rows);
}

void ek_time_games(ek_active_trial *active, uint64_t games, double cpu_seconds, bool awaited_compiler) {
    active->pace.games = awaited_compiler ? 0 : active->pace.games + (double)games;
    active->pace.cpu_seconds = awaited_compiler ? 0 : active->pace.cpu_seconds + cpu_seconds;
    if (awaited_compiler) active->pace.began = ek_now();
}

/* A block of live games is sized for Lua, and takes a fraction of that time once the script is compiled. Units grow
 * with the blocks played, so that a short simulation still spreads over the workers. */
void ek_pace_blocks(ek_active_trial *active, uint64_t blocks, double seconds) {
    static const double unit_seconds = 0.002;
    if (!active->trial.plays_live) return;
    double fitting = (double)blocks * unit_seconds / fmax(seconds, 1e-6);
    active->pace.blocks_per_unit = (uint64_t)fmax(1, fmin(fitting, (double)active->blocks.folded / 4));
}
