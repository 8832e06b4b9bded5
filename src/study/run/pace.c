/* How far along a study is, and whether it can end in time. The clock may refuse an answer, but never changes one. */
#include <math.h>

#include "study/run/state.h"

static double share_played(const ek_simulation *simulation) {
    return fmin(1, (double)simulation->ledger.games_back / ek_ledger_expected_games(&simulation->ledger));
}

static double share_of_round(const ek_study *study) {
    double trials = (double)study->round_ended;
    for (const ek_simulation *simulation = study->simulations; simulation != NULL; simulation = simulation->next)
        trials += share_played(simulation);
    return study->slot_count == study->round_first ? 0 : trials / (double)(study->slot_count - study->round_first);
}

double ek_study_progress(ek_study *study) {
    static const double almost_done = 0.999;
    pthread_mutex_lock(&study->lock);
    double span = study->round_progress_to - study->round_progress_from;
    study->progress =
        fmax(study->progress, fmin(almost_done, study->round_progress_from + span * share_of_round(study)));
    double progress = study->progress;
    pthread_mutex_unlock(&study->lock);
    return progress;
}

/* Seconds of play before its pace is trusted. */
static const double cpu_sample = 0.25, wall_sample = 2;

/* As a multiple of those that have been timed. */
static double games_to_come(const ek_simulation *simulation) {
    double left = ek_ledger_expected_games(&simulation->ledger) - (double)simulation->ledger.games_back;
    return simulation->games_timed == 0 ? 0 : left / simulation->games_timed;
}

/* Games are all alike, so a short sample tells their pace well. CPU time shows what the work would take with every
 * worker to itself. Wall time shows what it takes on this machine now, and counts half, since other work may end. */
static double seconds_to_play(const ek_study *study, const ek_simulation *simulation, double now) {
    if (simulation == NULL) return 0;
    /* One of several trials may simply have waited for the others. */
    double wall = study->task->single ? now - simulation->began : 0, workers = fmax(study->options.workers, 1);
    return games_to_come(simulation) *
           fmax(simulation->cpu_seconds < cpu_sample ? 0 : simulation->cpu_seconds / workers,
                wall < wall_sample ? 0 : wall / 2);
}

/* The trials begun stand for the rest. Only their play is projected, since preparing is paid once. */
static double seconds_to_end_round(const ek_study *study) {
    double spent = study->round_cpu_seconds, cost = spent, begun = (double)study->round_ended;
    if (study->task->single || spent < fmax(0.5, study->options.max_seconds / 20)) return 0;
    for (const ek_simulation *simulation = study->simulations; simulation != NULL; simulation = simulation->next) {
        begun++;
        if (simulation->cpu_seconds >= cpu_sample && !simulation->trial.spec.gives_up)
            cost += simulation->cpu_seconds * games_to_come(simulation);
    }
    double trials = (double)(study->slot_count - study->round_first);
    return begun == 0 ? 0 : (cost / begun * trials - spent) / fmax(study->options.workers, 1);
}

void ek_study_check_pace(ek_study *study, const ek_simulation *simulation) {
    /* Rows differ in cost, so those to come get much more benefit of the doubt than games do. */
    static const double games_margin = 1.1, rows_margin = 3;
    ek_budget budget = ek_study_budget(study, 0);
    double now = ek_now(), left = budget.deadline - now;
    double playing = seconds_to_play(study, simulation, now), round = seconds_to_end_round(study);
    if (left <= 0 || (playing <= games_margin * left && round <= rows_margin * left)) return;
    ek_error error;
    ek_fail_time(&budget, now - study->options.started + fmax(playing, round), &error);
    ek_study_fail(study, &error);
}
