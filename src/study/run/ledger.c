#include "study/run/ledger.h"

#include <math.h>
#include <stdlib.h>

#include "study/report/target.h"

typedef struct ek_span {
    enum { RUNNING, LENT, GIVEN_BACK, PLAYED, FAILED } state;
    uint64_t first, count;
    ek_tally tally;
    struct ek_span *next;
} span;

static bool may_give_up(const ek_trial *trial) { return trial->spec.gives_up && trial->is_slow; }

void ek_ledger_open(ek_ledger *ledger, const ek_trial *trial) {
    ek_schedule schedule =
        ek_schedule_of(trial->spec.games, trial->block_games, trial->spec.precision > 0 || may_give_up(trial));
    *ledger = (ek_ledger){
        .trial = trial, .schedule = schedule, .stop = ek_schedule_stop_after(&schedule, 0), .fault_at = UINT64_MAX};
}

static void drop_span(span **link) {
    span *dropped = *link;
    *link = dropped->next;
    ek_tally_free(&dropped->tally);
    free(dropped);
}

void ek_ledger_close(ek_ledger *ledger) {
    while (ledger->spans != NULL) drop_span(&ledger->spans);
    ek_tally_free(&ledger->tally);
}

static bool check_tally(const ek_tally *tally, ek_error *error) {
    if (tally->out_of_memory) return ek_fail_memory(error);
    return !tally->too_many_measures ||
           ek_fail(error, EK_BAD_SCRIPT, "script", "The script names more than %d measures in all.", EK_MAX_MEASURES);
}

static void pass_stop(ek_ledger *ledger) {
    const ek_trial *trial = ledger->trial;
    if (ledger->folded < ledger->stop) return;
    ledger->finished = ledger->folded == ledger->schedule.blocks ||
                       (may_give_up(trial) && ek_target_is_out_of_reach(trial, &ledger->tally)) ||
                       ek_precision_met(ledger->tally.outcomes, EK_MAX_OUTCOMES, ledger->tally.unfinished,
                                        trial->request->confidence, trial->spec.precision);
    if (!ledger->finished) ledger->stop = ek_schedule_stop_after(&ledger->schedule, ledger->folded);
}

bool ek_ledger_fits(const ek_ledger *ledger, uint64_t first, uint64_t count, const ek_tally *tally) {
    const ek_schedule *schedule = &ledger->schedule;
    if (count == 0 || first >= schedule->blocks || count > schedule->blocks - first) return false;
    for (size_t outcome = ledger->trial->setup->outcome_count; outcome < EK_MAX_OUTCOMES; outcome++)
        if (tally->outcomes[outcome] > 0) return false;
    return ek_tally_games(tally) ==
           ek_schedule_games_before(schedule, first + count) - ek_schedule_games_before(schedule, first);
}

bool ek_ledger_resume(ek_ledger *ledger, uint64_t blocks, ek_tally *tally) {
    if (!ek_ledger_fits(ledger, 0, blocks, tally)) return false;
    ledger->tally = *tally;
    *tally = (ek_tally){0};
    ledger->folded = ledger->issued = blocks;
    ledger->games_back = ek_tally_games(&ledger->tally);
    ledger->stop = ek_schedule_stop_after(&ledger->schedule, blocks - 1);
    pass_stop(ledger);
    return true;
}

static span *first_given_back(const ek_ledger *ledger) {
    span *found = ledger->spans;
    while (found != NULL && found->state != GIVEN_BACK) found = found->next;
    return found != NULL && found->first < ledger->fault_at ? found : NULL;
}

bool ek_ledger_has_blocks(const ek_ledger *ledger) {
    if (ledger->finished) return false;
    return (ledger->issued < ledger->stop && ledger->fault_at == UINT64_MAX) || first_given_back(ledger) != NULL;
}

static span *insert_span(span **link, uint64_t first, uint64_t count) {
    span *added = calloc(1, sizeof *added);
    if (added == NULL) return NULL;
    added->state = GIVEN_BACK;
    added->first = first;
    added->count = count;
    added->next = *link;
    return *link = added;
}

bool ek_ledger_take(ek_ledger *ledger, uint64_t most, bool lent, uint64_t *first, uint64_t *count) {
    span *taken = first_given_back(ledger);
    if (taken == NULL) {
        span **end = &ledger->spans;
        while (*end != NULL) end = &(*end)->next;
        uint64_t left = ledger->stop - ledger->issued;
        taken = insert_span(end, ledger->issued, left < most ? left : most);
        if (taken == NULL) return false;
        ledger->issued += taken->count;
    } else if (taken->count > most) {
        if (insert_span(&taken->next, taken->first + most, taken->count - most) == NULL) return false;
        taken->count = most;
    }
    taken->state = lent ? LENT : RUNNING;
    *first = taken->first;
    *count = taken->count;
    return true;
}

static span *find_span(const ek_ledger *ledger, uint64_t first) {
    span *found = ledger->spans;
    while (found != NULL && found->first != first) found = found->next;
    return found;
}

bool ek_ledger_is_lent(const ek_ledger *ledger, uint64_t first, uint64_t count) {
    const span *found = find_span(ledger, first);
    return !ledger->finished && found != NULL && found->state == LENT && found->count == count;
}

void ek_ledger_give_back(ek_ledger *ledger, uint64_t first) { find_span(ledger, first)->state = GIVEN_BACK; }

/* Neighbours are merged as they arrive, so a slow block holds back one tally rather than all that follow it. */
static void advance(ek_ledger *ledger) {
    for (span *played = ledger->spans; played != NULL; played = played->next) {
        while (played->state == PLAYED && played->next != NULL && played->next->state == PLAYED) {
            ek_tally_merge(&played->tally, &played->next->tally);
            played->count += played->next->count;
            drop_span(&played->next);
        }
    }
    if (ledger->spans != NULL && ledger->spans->state == PLAYED) {
        ek_tally_merge(&ledger->tally, &ledger->spans->tally);
        ledger->folded += ledger->spans->count;
        drop_span(&ledger->spans);
        if (!check_tally(&ledger->tally, &ledger->fault)) ledger->fault_at = ledger->folded;
        pass_stop(ledger);
    }
    if (ledger->fault_at <= ledger->folded) ledger->finished = true;
}

void ek_ledger_fold(ek_ledger *ledger, uint64_t first, ek_tally *tally) {
    span *played = find_span(ledger, first);
    ledger->games_back += ek_tally_games(tally);
    played->state = PLAYED;
    played->tally = *tally;
    *tally = (ek_tally){0};
    if (!ledger->finished) advance(ledger);
}

void ek_ledger_fail(ek_ledger *ledger, uint64_t first, const ek_error *fault) {
    find_span(ledger, first)->state = FAILED;
    if (ledger->finished || first > ledger->fault_at) return;
    ledger->fault_at = first;
    ledger->fault = *fault;
    advance(ledger);
}

bool ek_ledger_succeeded(const ek_ledger *ledger, ek_error *error) {
    if (ledger->fault_at == UINT64_MAX) return true;
    *error = ledger->fault;
    return false;
}

double ek_ledger_expected_games(const ek_ledger *ledger) {
    const ek_tally *tally = &ledger->tally;
    double most = (double)ledger->schedule.games, precision = ledger->trial->spec.precision;
    if (precision == 0) return most;
    double played = (double)ek_tally_games(tally), variance = played == 0 ? 0.25 : 0;
    for (size_t i = 0; played > 0 && i <= EK_MAX_OUTCOMES; i++) {
        double share = (double)(i < EK_MAX_OUTCOMES ? tally->outcomes[i] : tally->unfinished) / played;
        variance = fmax(variance, share * (1 - share));
    }
    double z = ek_normal_z(ledger->trial->request->confidence);
    double needed = z * z * fmax(variance / precision, 1) / precision;
    return fmin(most, fmax(needed, (double)ek_schedule_games_before(&ledger->schedule, ledger->stop)));
}

bool ek_ledger_play(const ek_ledger *ledger, uint64_t first, uint64_t count, ek_tally *tally, const ek_budget *budget,
                    ek_error *error) {
    const ek_trial *trial = ledger->trial;
    for (uint64_t index = first; index < first + count; index++) {
        uint64_t before = ek_schedule_games_before(&ledger->schedule, index);
        ek_block block = {trial->spec.seed, before, ek_schedule_games_before(&ledger->schedule, index + 1) - before,
                          trial->max_turns, trial->simd};
        if (!ek_budget_check(budget, error) || !trial->spec.type->play(trial, &block, tally, budget, error) ||
            !check_tally(tally, error))
            return false;
    }
    return true;
}
