#include "study/run/blocks.h"

#include <math.h>
#include <stdlib.h>

#include "study/report/judgement/target.h"

typedef struct ek_block_range {
    enum { RUNNING, LEASED, RETURNED, PLAYED, FAILED } state;
    uint64_t first, count;
    ek_sample sample;
    struct ek_block_range *next;
} range;

static bool may_give_up(const ek_trial *trial) { return trial->spec.gives_up && trial->plays_live; }

void ek_blocks_open(ek_block_tracker *tracker, const ek_trial *trial) {
    ek_schedule schedule =
        ek_schedule_of(trial->spec.games, trial->block_games, trial->spec.precision > 0 || may_give_up(trial));
    *tracker = (ek_block_tracker){.trial = trial,
                                  .schedule = schedule,
                                  .stop = ek_schedule_stop_after(&schedule, 0),
                                  .fault_at = UINT64_MAX,
                                  .began = ek_now()};
}

static void drop_range(range **link) {
    range *dropped = *link;
    *link = dropped->next;
    ek_sample_free(&dropped->sample);
    free(dropped);
}

void ek_blocks_close(ek_block_tracker *tracker) {
    while (tracker->ranges != NULL) drop_range(&tracker->ranges);
    ek_sample_free(&tracker->sample);
}

static bool check_sample(const ek_sample *sample, ek_error *error) {
    for (size_t i = 0; i < EK_MOST_TALLIES; i++)
        if (!ek_tally_check(&sample->tallies[i], error)) return false;
    return true;
}

/* The prefix's outcomes, without the cost of merging its measures. */
static ek_tally outcomes_so_far(const ek_block_tracker *tracker) {
    ek_tally total = {0};
    for (const ek_tally *tally = tracker->sample.tallies; tally < tracker->sample.tallies + EK_MOST_TALLIES; tally++) {
        for (size_t i = 0; i < tracker->trial->setup->outcome_count; i++) total.outcomes[i] += tally->outcomes[i];
        total.unfinished += tally->unfinished;
    }
    return total;
}

static bool may_stop_early(const ek_block_tracker *tracker) {
    const ek_trial *trial = tracker->trial;
    ek_tally total = outcomes_so_far(tracker);
    return (may_give_up(trial) && ek_target_is_out_of_reach(trial->request, trial->setup, &total)) ||
           ek_precision_met(total.outcomes, EK_MAX_OUTCOMES, total.unfinished, trial->request->confidence,
                            trial->spec.precision);
}

static double end_of_time(const ek_trial *trial) { return trial->opened_at + trial->spec.seconds; }

/* The blocks that are out still count, so the games are those of a simulation that asked for so many. */
static void stop_if_time_is_up(ek_block_tracker *tracker) {
    const ek_trial *trial = tracker->trial;
    if (trial->spec.seconds == 0 || tracker->is_out_of_time || ek_now() < end_of_time(trial) ||
        ek_schedule_games_before(&tracker->schedule, tracker->issued) < trial->least_games)
        return;
    tracker->is_out_of_time = true;
    tracker->stop = tracker->issued;
}

static void pass_stop(ek_block_tracker *tracker) {
    stop_if_time_is_up(tracker);
    if (tracker->folded < tracker->stop) return;
    tracker->finished =
        tracker->folded == tracker->schedule.blocks || tracker->is_out_of_time || may_stop_early(tracker);
    if (!tracker->finished) tracker->stop = ek_schedule_stop_after(&tracker->schedule, tracker->folded);
}

bool ek_blocks_fit(const ek_block_tracker *tracker, uint64_t first, uint64_t count, const ek_sample *sample) {
    const ek_schedule *schedule = &tracker->schedule;
    if (count == 0 || first >= schedule->blocks || count > schedule->blocks - first) return false;
    for (const ek_tally *tally = sample->tallies; tally < sample->tallies + EK_MOST_TALLIES; tally++)
        for (size_t outcome = tracker->trial->setup->outcome_count; outcome < EK_MAX_OUTCOMES; outcome++)
            if (tally->outcomes[outcome] > 0) return false;
    return ek_sample_games(sample) ==
           ek_schedule_games_before(schedule, first + count) - ek_schedule_games_before(schedule, first);
}

bool ek_blocks_resume(ek_block_tracker *tracker, uint64_t blocks, ek_sample *sample) {
    if (!ek_blocks_fit(tracker, 0, blocks, sample)) return false;
    tracker->sample = *sample;
    *sample = (ek_sample){0};
    tracker->folded = tracker->issued = blocks;
    tracker->games_back = ek_sample_games(&tracker->sample);
    tracker->stop = ek_schedule_stop_after(&tracker->schedule, blocks - 1);
    pass_stop(tracker);
    return true;
}

static range *first_returned(const ek_block_tracker *tracker) {
    range *found = tracker->ranges;
    while (found != NULL && found->state != RETURNED) found = found->next;
    return found != NULL && found->first < tracker->fault_at ? found : NULL;
}

bool ek_blocks_are_left(const ek_block_tracker *tracker) {
    if (tracker->finished) return false;
    return (tracker->issued < tracker->stop && tracker->fault_at == UINT64_MAX) || first_returned(tracker) != NULL;
}

static range *insert_range(range **link, uint64_t first, uint64_t count) {
    range *added = calloc(1, sizeof *added);
    if (added == NULL) return NULL;
    added->state = RETURNED;
    added->first = first;
    added->count = count;
    added->next = *link;
    return *link = added;
}

bool ek_blocks_take(ek_block_tracker *tracker, uint64_t most, bool leased, uint64_t *first, uint64_t *count) {
    range *taken = first_returned(tracker);
    if (taken == NULL) {
        range **end = &tracker->ranges;
        while (*end != NULL) end = &(*end)->next;
        uint64_t left = tracker->stop - tracker->issued;
        taken = insert_range(end, tracker->issued, left < most ? left : most);
        if (taken == NULL) return false;
        tracker->issued += taken->count;
    } else if (taken->count > most) {
        if (insert_range(&taken->next, taken->first + most, taken->count - most) == NULL) return false;
        taken->count = most;
    }
    taken->state = leased ? LEASED : RUNNING;
    *first = taken->first;
    *count = taken->count;
    return true;
}

static range *find_range(const ek_block_tracker *tracker, uint64_t first) {
    range *found = tracker->ranges;
    while (found != NULL && found->first != first) found = found->next;
    return found;
}

bool ek_blocks_are_leased(const ek_block_tracker *tracker, uint64_t first, uint64_t count) {
    const range *found = find_range(tracker, first);
    return !tracker->finished && found != NULL && found->state == LEASED && found->count == count;
}

void ek_blocks_give_back(ek_block_tracker *tracker, uint64_t first) { find_range(tracker, first)->state = RETURNED; }

/* Neighbours are merged as they arrive, so a slow block holds back one tally rather than all that follow it. */
static void advance(ek_block_tracker *tracker) {
    for (range *played = tracker->ranges; played != NULL; played = played->next) {
        while (played->state == PLAYED && played->next != NULL && played->next->state == PLAYED) {
            ek_sample_merge(&played->sample, &played->next->sample);
            played->count += played->next->count;
            drop_range(&played->next);
        }
    }
    if (tracker->ranges != NULL && tracker->ranges->state == PLAYED) {
        ek_sample_merge(&tracker->sample, &tracker->ranges->sample);
        tracker->folded += tracker->ranges->count;
        drop_range(&tracker->ranges);
        if (!check_sample(&tracker->sample, &tracker->fault)) tracker->fault_at = tracker->folded;
        pass_stop(tracker);
    }
    if (tracker->fault_at <= tracker->folded) tracker->finished = true;
}

void ek_blocks_fold(ek_block_tracker *tracker, uint64_t first, ek_sample *sample) {
    range *played = find_range(tracker, first);
    tracker->games_back += ek_sample_games(sample);
    played->state = PLAYED;
    played->sample = *sample;
    *sample = (ek_sample){0};
    if (!tracker->finished) advance(tracker);
}

void ek_blocks_fail(ek_block_tracker *tracker, uint64_t first, const ek_error *fault) {
    find_range(tracker, first)->state = FAILED;
    if (tracker->finished || first > tracker->fault_at) return;
    tracker->fault_at = first;
    tracker->fault = *fault;
    advance(tracker);
}

bool ek_blocks_succeeded(const ek_block_tracker *tracker, ek_error *error) {
    if (tracker->fault_at == UINT64_MAX) return true;
    *error = tracker->fault;
    return false;
}

static double games_in_time(const ek_block_tracker *tracker) {
    if (tracker->trial->spec.seconds == 0) return INFINITY;
    double share = (ek_now() - tracker->began) / fmax(end_of_time(tracker->trial) - tracker->began, 1e-9);
    return fmax((double)tracker->games_back / fmin(fmax(share, 1e-9), 1), (double)tracker->schedule.block_games);
}

double ek_blocks_expected_games(const ek_block_tracker *tracker) {
    double most = fmin((double)tracker->schedule.games, games_in_time(tracker)),
           precision = tracker->trial->spec.precision;
    if (precision == 0) return most;
    ek_tally total = outcomes_so_far(tracker);
    double played = (double)ek_tally_games(&total), variance = played == 0 ? 0.25 : 0;
    for (size_t i = 0; played > 0 && i <= EK_MAX_OUTCOMES; i++) {
        double share = (double)(i < EK_MAX_OUTCOMES ? total.outcomes[i] : total.unfinished) / played;
        variance = fmax(variance, share * (1 - share));
    }
    double z = ek_normal_z(tracker->trial->request->confidence);
    double needed = z * z * fmax(variance / precision, 1) / precision;
    return fmin(most, fmax(needed, (double)ek_schedule_games_before(&tracker->schedule, tracker->stop)));
}

bool ek_blocks_play(const ek_block_tracker *tracker, uint64_t first, uint64_t count, ek_sample *sample,
                    const ek_budget *budget, ek_error *error) {
    const ek_trial *trial = tracker->trial;
    uint64_t step = trial->plays_live ? count : 1;
    for (uint64_t index = first; index < first + count; index += step) {
        uint64_t before = ek_schedule_games_before(&tracker->schedule, index);
        ek_block block = {.seed = trial->spec.seed,
                          .first_game = before,
                          .games = ek_schedule_games_before(&tracker->schedule, index + step) - before,
                          .max_turns = trial->max_turns,
                          .simd = trial->simd};
        if (!ek_budget_check(budget, error) || !trial->type->play(trial, &block, sample->tallies, budget, error) ||
            !check_sample(sample, error))
            return false;
    }
    return true;
}
