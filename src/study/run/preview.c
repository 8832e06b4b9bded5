#include "study/run/preview.h"

static void put_players(const ek_active_trial *active, ek_arena *arena, ek_value *document) {
    ek_reader reader = {active->players_preview.data, active->players_preview.size, active->players_preview.failed};
    if (reader.left == 0) return;
    ek_value *shown = ek_value_unpack(arena, NULL, NULL, &reader);
    if (ek_first(shown) != NULL) ek_move_members(document, shown);
}

const ek_value *ek_make_preview(const ek_dispatcher *dispatcher, bool is_detailed, ek_arena *arena) {
    const ek_trial_list *trials = &dispatcher->trials;
    const ek_active_trial *active = dispatcher->active;
    ek_value *document = ek_put_object(arena, NULL, NULL);
    ek_put_boolean(arena, document, "partial", true);
    bool is_one_report = (ek_tasks[dispatcher->plan.request->task]->fields & EK_FIELD(VARY)) == 0;
    if (is_one_report && active != NULL && active->phase == EK_PHASE_PLAYING && active->blocks.folded > 0 &&
        active->trial.type->preview != NULL)
        active->trial.type->preview(&active->trial, &active->blocks.sample, is_detailed, arena, document);
    if (active != NULL) put_players(active, arena, document);
    EK_EACH (finding, dispatcher->findings) ek_put_copy(arena, document, finding->name, finding);
    if (trials->count > 1 && dispatcher->plan.request->seconds == 0) {
        ek_value *counts = ek_put_object(arena, document, "trials");
        ek_put_integer(arena, counts, "done", (int64_t)(trials->round_first + trials->round_ended));
        ek_put_integer(arena, counts, "planned", (int64_t)trials->count);
    }
    return arena->failed || document->count == 1 ? NULL : document;
}
