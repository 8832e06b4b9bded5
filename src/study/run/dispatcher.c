#include "study/run/dispatcher.h"

#include <limits.h>
#include <math.h>

#include "study/run/meta.h"
#include "study/run/pace.h"

void ek_dispatcher_open(ek_dispatcher *dispatcher, const ek_request *request, const ek_study_options *options) {
    ek_budget budget = ek_study_budget(options, NULL);
    *dispatcher = (ek_dispatcher){
        .options = *options,
        .trials = ek_trial_list_open(&budget),
        .plan_is_due = true,
        .most_running = UINT_MAX,
    };
    dispatcher->plan = ek_plan_open(request, &dispatcher->trials, &dispatcher->options);
}

void ek_dispatcher_close(ek_dispatcher *dispatcher) {
    for (ek_active_trial *active = dispatcher->active, *next; active != NULL; active = next) {
        next = active->next;
        ek_active_trial_free(active);
    }
    ek_plan_close(&dispatcher->plan);
    ek_trial_list_close(&dispatcher->trials);
    ek_saved_records_free(&dispatcher->saved);
}

void ek_dispatcher_fail(ek_dispatcher *dispatcher, const ek_error *error) {
    if (dispatcher->ended) return;
    dispatcher->error = *error;
    ek_relate_error(dispatcher->plan.request, &dispatcher->error);
    dispatcher->ended = true;
}

static void fail_for_memory(ek_dispatcher *dispatcher) {
    ek_error error;
    ek_fail_memory(&error);
    ek_dispatcher_fail(dispatcher, &error);
}

ek_active_trial *ek_dispatcher_find(const ek_dispatcher *dispatcher, uint64_t index) {
    ek_active_trial *active = dispatcher->active;
    while (active != NULL && active->index != index) active = active->next;
    return active;
}

ek_unit ek_dispatcher_unit(const ek_dispatcher *dispatcher, ek_unit_kind kind, size_t index) {
    ek_span description = dispatcher->trials.items[index].description;
    return (ek_unit){
        .kind = kind, .trial = index, .description = description.data, .description_size = description.size};
}

static bool next_kind(const ek_active_trial *active, ek_unit_kind *kind) {
    bool is_preparing = active->phase == EK_PHASE_PREPARING;
    if (is_preparing ? ek_stage_is_over(&active->stage) : active->blocks.finished) {
        *kind = is_preparing ? EK_UNIT_STAGE : EK_UNIT_REPORT;
        return active->users == 0;
    }
    *kind = is_preparing ? EK_UNIT_PART : EK_UNIT_BLOCKS;
    return is_preparing ? ek_stage_has_parts(&active->stage) : ek_blocks_are_left(&active->blocks);
}

/* Open trials come before new ones, so that few graphs are in memory at once. */
static bool find_unit(ek_dispatcher *dispatcher, ek_unit *unit) {
    if (dispatcher->ended || dispatcher->running >= dispatcher->most_running) return false;
    *unit = (ek_unit){.kind = EK_UNIT_PLAN};
    if (dispatcher->plan_is_due) return true;
    for (const ek_active_trial *active = dispatcher->active; active != NULL; active = active->next) {
        if (!next_kind(active, &unit->kind)) continue;
        *unit = ek_dispatcher_unit(dispatcher, unit->kind, active->index);
        return true;
    }
    size_t index = ek_trial_list_next(&dispatcher->trials);
    if (index < dispatcher->trials.count) *unit = ek_dispatcher_unit(dispatcher, EK_UNIT_TRIAL, index);
    return index < dispatcher->trials.count;
}

bool ek_dispatcher_has_unit(ek_dispatcher *dispatcher) { return find_unit(dispatcher, &(ek_unit){0}); }

static bool claim_within(ek_active_trial *active, ek_unit *unit) {
    if (unit->kind == EK_UNIT_PART) unit->first = ek_stage_take(&active->stage);
    if (unit->kind == EK_UNIT_BLOCKS &&
        !ek_blocks_take(&active->blocks, active->pace.blocks_per_unit, false, &unit->first, &unit->count))
        return false;
    active->users++;
    return true;
}

bool ek_dispatcher_take(ek_dispatcher *dispatcher, ek_unit *unit) {
    if (!find_unit(dispatcher, unit)) return false;
    if (unit->kind == EK_UNIT_PLAN) {
        if (dispatcher->plan.round == 0) ek_saved_records_seal(&dispatcher->saved);
        dispatcher->plan_is_due = false;
    } else if (unit->kind == EK_UNIT_TRIAL) {
        dispatcher->trials.items[unit->trial].state = EK_TRIAL_TAKEN;
    } else if (!claim_within(ek_dispatcher_find(dispatcher, unit->trial), unit)) {
        fail_for_memory(dispatcher);
        return false;
    }
    dispatcher->was_crowded = dispatcher->was_crowded || dispatcher->running > 0;
    dispatcher->running++;
    return true;
}

static ek_round round_of(const ek_dispatcher *dispatcher) {
    return (ek_round){&dispatcher->trials, dispatcher->active, dispatcher->round_cpu_seconds,
                      fmax(dispatcher->options.workers, 1)};
}

void ek_dispatcher_assign(ek_dispatcher *dispatcher, const ek_unit *unit, ek_execution *execution) {
    execution->unit = *unit;
    execution->budget = ek_study_budget(&dispatcher->options, &dispatcher->ended);
    execution->plan = &dispatcher->plan;
    execution->saved = &dispatcher->saved;
    execution->simd = dispatcher->options.simd;
    if (unit->kind == EK_UNIT_PLAN || unit->kind == EK_UNIT_TRIAL) return;
    const ek_active_trial *active = execution->active = ek_dispatcher_find(dispatcher, unit->trial);
    if (unit->kind == EK_UNIT_STAGE && dispatcher->is_checkpointed) {
        execution->saves_players = dispatcher->wants_players_saved ? EK_SAVE_NOW : EK_SAVE_WHEN_READY;
        dispatcher->wants_players_saved = false;
    }
    if (unit->kind != EK_UNIT_BLOCKS || active == NULL || active->trial.spec.seconds > 0) return;
    double games_left = ek_blocks_expected_games(&active->blocks) - (double)active->blocks.games_back;
    execution->budget.repeats =
        games_left / (double)(active->blocks.schedule.block_games * unit->count) / round_of(dispatcher).workers;
}

bool ek_is_ending_of(const ek_listed_trial *trial, ek_span record, uint64_t *games) {
    ek_error fault;
    ek_arena scratch = {0};
    bool fits = ek_read_fault(record, &fault) || ek_read_result(record, trial->type, &scratch, games) != NULL;
    ek_arena_free(&scratch);
    return fits;
}

void ek_dispatcher_end_trial(ek_dispatcher *dispatcher, size_t index, ek_span record) {
    ek_error error;
    if (!ek_trial_list_end(&dispatcher->trials, index, record, &error)) ek_dispatcher_fail(dispatcher, &error);
    dispatcher->plan_is_due = ek_trial_list_round_is_over(&dispatcher->trials);
}

static void finish(ek_dispatcher *dispatcher) {
    ek_result *reply = &dispatcher->plan.reply;
    ek_error error;
    ek_put_meta(reply, dispatcher->plan.request, &dispatcher->facts, ek_now() - dispatcher->options.started);
    if (reply->arena.failed ? ek_fail_memory(&error) : ek_plan_charge(&dispatcher->plan, &error)) {
        if (!dispatcher->ended) dispatcher->progress = 1;
        dispatcher->ended = true;
    } else {
        ek_dispatcher_fail(dispatcher, &error);
    }
}

static void begin_round(ek_dispatcher *dispatcher) {
    ek_trial_list *trials = &dispatcher->trials;
    const ek_plan *plan = &dispatcher->plan;
    ek_error error;
    if (!ek_trial_list_add_round(trials, (const ek_listed_trial *)plan->asked.data, ek_plan_asked(plan), &error)) {
        ek_dispatcher_fail(dispatcher, &error);
        return;
    }
    dispatcher->findings = plan->preview;
    dispatcher->round_cpu_seconds = 0;
    dispatcher->round_progress_from = dispatcher->round_progress_to;
    dispatcher->round_progress_to = plan->progress_after;
    dispatcher->plan_is_due = ek_trial_list_round_is_over(trials);
    for (size_t i = trials->round_first; i < trials->count && !plan->is_single; i++) {
        ek_span record = ek_saved_progress(&dispatcher->saved, trials->items[i].description);
        if (record.size == 0 || !ek_is_ending_of(&trials->items[i], record, NULL)) continue;
        ek_dispatcher_end_trial(dispatcher, i, record);
        trials->items[i].is_unsaved = false;
    }
}

/* Where its own units may have crowded each other out of memory, the study goes on with fewer at once. */
static void handle_transient_error(ek_dispatcher *dispatcher, const ek_error *error) {
    if (error->code == EK_FULL && dispatcher->was_crowded) {
        dispatcher->was_crowded = dispatcher->running > 1;
        dispatcher->most_running = dispatcher->running > 1 ? dispatcher->running - 1 : 1;
    } else {
        ek_dispatcher_fail(dispatcher, error);
    }
}

static void fold_plan(ek_dispatcher *dispatcher, const ek_execution *execution) {
    if (!execution->succeeded) {
        ek_dispatcher_fail(dispatcher, &execution->error);
    } else if (dispatcher->plan.reply.document != NULL) {
        finish(dispatcher);
    } else {
        begin_round(dispatcher);
    }
}

static void fold_part(ek_dispatcher *dispatcher, const ek_execution *execution) {
    ek_stage_tracker *stage = &execution->active->stage;
    if (execution->succeeded || ek_is_lasting_fault(&execution->error)) {
        ek_stage_end_part(stage, execution->unit.first, execution->succeeded ? NULL : &execution->error);
    } else if (ek_stage_give_back(stage, execution->unit.first)) {
        handle_transient_error(dispatcher, &execution->error);
    } else {
        fail_for_memory(dispatcher);
    }
}

static void fold_blocks(ek_dispatcher *dispatcher, ek_execution *execution) {
    ek_active_trial *active = execution->active;
    const ek_unit *unit = &execution->unit;
    if (execution->succeeded) {
        uint64_t games = ek_sample_games(&execution->sample);
        dispatcher->games_played += games;
        ek_time_games(active, games, execution->cpu_seconds, execution->awaited_compiler);
        ek_blocks_fold(&active->blocks, unit->first, &execution->sample);
        ek_pace_blocks(active, unit->count, execution->seconds);
    } else if (ek_is_lasting_fault(&execution->error)) {
        ek_blocks_fail(&active->blocks, unit->first, &execution->error);
    } else {
        ek_blocks_give_back(&active->blocks, unit->first);
        handle_transient_error(dispatcher, &execution->error);
    }
}

/* The link that points to the trial, or else the last one. */
static ek_active_trial **link_to(ek_dispatcher *dispatcher, const ek_active_trial *active) {
    ek_active_trial **link = &dispatcher->active;
    while (*link != NULL && *link != active) link = &(*link)->next;
    return link;
}

static void carry_on(ek_dispatcher *dispatcher, ek_execution *execution) {
    ek_active_trial *active = execution->active;
    active->index = execution->unit.trial;
    *link_to(dispatcher, active) = active;
    ek_active_trial_enter_phase(active, &dispatcher->saved);
    if (execution->record.size == 0) return;
    ek_bytes_free(&active->unsaved_players);
    active->unsaved_players = execution->record;
    execution->record = (ek_bytes){0};
}

/* A trial that a transient error leaves half done starts again. */
static ek_active_trial *fold_step(ek_dispatcher *dispatcher, ek_execution *execution) {
    ek_active_trial *active = execution->active;
    if (execution->succeeded && !execution->ends_trial) {
        carry_on(dispatcher, execution);
        return NULL;
    }
    if (active != NULL) *link_to(dispatcher, active) = active->next;
    if (active != NULL) ek_add_work_facts(&dispatcher->facts, &active->trial);
    if (!execution->ends_trial) {
        ek_trial_list_put_back(&dispatcher->trials, execution->unit.trial);
        handle_transient_error(dispatcher, &execution->error);
    } else if (!dispatcher->plan.is_single) {
        ek_dispatcher_end_trial(dispatcher, execution->unit.trial,
                                (ek_span){execution->record.data, execution->record.size});
    } else if (execution->succeeded) {
        finish(dispatcher);
    } else {
        ek_dispatcher_fail(dispatcher, &execution->error);
    }
    return active;
}

static void check_pace(ek_dispatcher *dispatcher, const ek_execution *execution) {
    const ek_active_trial *playing = execution->unit.kind == EK_UNIT_BLOCKS ? execution->active : NULL;
    if (execution->cpu_seconds == 0 ||
        (playing != NULL && (playing->blocks.finished || playing->trial.spec.seconds > 0)))
        return;
    dispatcher->round_cpu_seconds += execution->cpu_seconds / (execution->awaited_compiler ? EK_COMPILED_GAIN : 1);
    ek_round round = round_of(dispatcher);
    double now = ek_now(), left = execution->budget.deadline - now;
    double needed = left <= 0 ? 0 : ek_round_overrun(&round, playing, dispatcher->options.max_seconds, left);
    if (needed == 0) return;
    ek_error error;
    ek_fail_time(&execution->budget, now - dispatcher->options.started + needed, &error);
    ek_dispatcher_fail(dispatcher, &error);
}

ek_active_trial *ek_dispatcher_fold(ek_dispatcher *dispatcher, ek_execution *execution) {
    ek_unit_kind kind = execution->unit.kind;
    ek_active_trial *ended = NULL;
    if (kind != EK_UNIT_PLAN && kind != EK_UNIT_TRIAL) execution->active->users--;
    switch (kind) {
    case EK_UNIT_PLAN: fold_plan(dispatcher, execution); break;
    case EK_UNIT_PART: fold_part(dispatcher, execution); break;
    case EK_UNIT_BLOCKS: fold_blocks(dispatcher, execution); break;
    default: ended = fold_step(dispatcher, execution); break;
    }
    check_pace(dispatcher, execution);
    return ended;
}

void ek_dispatcher_retire(ek_dispatcher *dispatcher) { dispatcher->running--; }

double ek_dispatcher_progress(ek_dispatcher *dispatcher) {
    static const double almost_done = 0.999;
    ek_round round = round_of(dispatcher);
    double from = dispatcher->round_progress_from, to = dispatcher->round_progress_to;
    double seconds = dispatcher->plan.request->seconds, done = from + (to - from) * ek_round_progress(&round);
    if (seconds > 0) done = (ek_now() - dispatcher->options.started) / seconds;
    dispatcher->progress = fmax(dispatcher->progress, fmin(almost_done, done));
    return dispatcher->progress;
}

static void checkpoint_active(ek_active_trial *active, ek_checkpoint_writer *writer) {
    ek_bytes *players = &active->unsaved_players, record = {0};
    if (players->size > 0 && ek_checkpoint_write(writer, active->description, (ek_span){players->data, players->size}))
        ek_bytes_free(players);
    const ek_block_tracker *blocks = &active->blocks;
    if (active->phase != EK_PHASE_PLAYING || blocks->folded == active->saved_blocks || blocks->fault_at != UINT64_MAX)
        return;
    ek_record_sample(blocks->folded, &blocks->sample, &record);
    if (!record.failed && ek_checkpoint_write(writer, active->description, (ek_span){record.data, record.size}))
        active->saved_blocks = blocks->folded;
    ek_bytes_free(&record);
}

void ek_dispatcher_checkpoint(ek_dispatcher *dispatcher, ek_checkpoint_writer *writer) {
    dispatcher->is_checkpointed = dispatcher->wants_players_saved = true;
    for (size_t i = 0; i < dispatcher->trials.count; i++) {
        ek_listed_trial *trial = &dispatcher->trials.items[i];
        if (trial->is_unsaved) trial->is_unsaved = !ek_checkpoint_write(writer, trial->description, trial->record);
    }
    for (ek_active_trial *active = dispatcher->active; active != NULL; active = active->next)
        checkpoint_active(active, writer);
}
