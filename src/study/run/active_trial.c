#include "study/run/active_trial.h"

#include <stdlib.h>

ek_active_trial *ek_active_trial_start(const ek_request *request, ek_span description, const ek_saved_records *saved,
                                       bool simd, const ek_budget *budget, ek_error *error) {
    ek_active_trial *active = calloc(1, sizeof *active + description.size);
    if (active == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    if (description.size > 0) memcpy(active + 1, description.data, description.size);
    active->description = (ek_span){(const uint8_t *)(active + 1), description.size};
    ek_trial *trial = &active->trial;
    bool opened = ek_budget_check(budget, error) && ek_open_described_trial(request, description, trial, budget, error);
    trial->simd = simd;
    if (saved != NULL) trial->saved_players = ek_read_players(ek_saved_players(saved, description));
    if (opened && trial->type->start(trial, budget, error) && ek_trial_advance(trial, budget, error)) return active;
    ek_active_trial_free(active);
    return NULL;
}

void ek_active_trial_free(ek_active_trial *active) {
    if (active == NULL) return;
    ek_stage_close(&active->stage);
    ek_blocks_close(&active->blocks);
    ek_trial_close(&active->trial);
    ek_bytes_free(&active->unsaved_players);
    ek_bytes_free(&active->players_preview);
    free(active);
}

bool ek_active_trial_end_stage(ek_active_trial *active, const ek_budget *budget, ek_error *error) {
    if (!ek_stage_succeeded(&active->stage, error) || !ek_preparation_end_stage(active->trial.players, budget, error))
        return ek_find_fault_seed(ek_trial_diagnosis(&active->trial), budget, error);
    return ek_trial_advance(&active->trial, budget, error);
}

static void resume_blocks(ek_active_trial *active, ek_span record) {
    ek_sample sample = {0};
    uint64_t blocks;
    if (ek_read_sample(record, &blocks, &sample) && ek_blocks_resume(&active->blocks, blocks, &sample))
        active->saved_blocks = blocks;
    ek_sample_free(&sample);
}

/* It is kept, since the players cannot be asked while their parts run. */
static void keep_players_preview(ek_active_trial *active) {
    ek_arena scratch = {0};
    ek_value *shown = ek_put_object(&scratch, NULL, NULL);
    ek_preparation_preview(active->trial.players, &scratch, shown);
    active->players_preview.size = 0;
    ek_value_pack(shown, &active->players_preview);
    ek_arena_free(&scratch);
}

void ek_active_trial_enter_phase(ek_active_trial *active, const ek_saved_records *saved) {
    const ek_trial *trial = &active->trial;
    if (trial->once_prepared != NULL || active->stage.parts > 0) keep_players_preview(active);
    if (trial->once_prepared != NULL) {
        active->phase = EK_PHASE_PREPARING;
        active->prepared_share = ek_preparation_progress(trial->players);
        ek_stage_open(&active->stage, ek_preparation_parts(trial->players));
        return;
    }
    active->phase = EK_PHASE_PLAYING;
    active->pace.began = ek_now();
    active->pace.blocks_per_unit = 1;
    ek_blocks_open(&active->blocks, trial);
    ek_span record = saved != NULL ? ek_saved_progress(saved, active->description) : (ek_span){0};
    if (record.size > 0) resume_blocks(active, record);
}

bool ek_active_trial_prepare_alone(ek_active_trial *active, const ek_budget *budget, ek_error *error) {
    ek_trial *trial = &active->trial;
    while (trial->once_prepared != NULL) {
        for (size_t part = 0, parts = ek_preparation_parts(trial->players); part < parts; part++)
            if (!ek_preparation_run_part(trial->players, part, budget, error))
                return ek_find_fault_seed(ek_trial_diagnosis(trial), budget, error);
        if (!ek_active_trial_end_stage(active, budget, error)) return false;
    }
    return true;
}

bool ek_active_trial_conclude(ek_active_trial *active, const ek_budget *budget, ek_error *error) {
    ek_trial *trial = &active->trial;
    return ek_blocks_succeeded(&active->blocks, error) &&
           trial->type->conclude(trial, &active->blocks.sample, budget, error) &&
           (!trial->arena.failed || ek_fail_memory(error));
}
