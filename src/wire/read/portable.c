#include "wire/read/portable.h"

#include "wire/read/syntax/json_reader.h"
#include "wire/write/json_writer.h"

/* The fields as they were typed, so that ranges stay short; and whatever another process or release might settle
 * otherwise: the game, the seed, which names are rules, and what dots mean. */
static ek_value *portable_fields(ek_decoder *decoder, const ek_top_level *top) {
    const ek_request *request = decoder->request;
    ek_arena *arena = &decoder->scratch;
    ek_value *fields = ek_put_object(arena, NULL, NULL);
    ek_put_text(arena, fields, "task", ek_task_names[request->task]);
    if (ek_field_value(top, EK_FIELD_SCRIPT) == NULL) ek_put_text(arena, fields, "game", request->game->name);
    if (ek_first(decoder->portable_rules) != NULL) ek_put_alias(arena, fields, "rules", decoder->portable_rules);
    if (!ek_is_unused(top, EK_FIELD_SEED, request) || ek_field_value(top, EK_FIELD_SEED) != NULL)
        ek_put_integer(arena, fields, "seed", (int64_t)request->seed);
    bool states_dots = decoder->has_dotted_paths && ek_field_value(top, EK_FIELD_VARIANTS) != NULL;
    for (ek_field_id id = EK_FIELD_SCRIPT; id < EK_FIELD_COUNT; id++) {
        if (id == EK_FIELD_RULES || id == EK_FIELD_TABLES || id == EK_FIELD_SEED) continue;
        if (ek_field_value(top, id) != NULL)
            ek_put_alias(arena, fields, ek_fields[id].name, top->slots[id].value);
        else if (id == EK_FIELD_DOTTED_KEYS && states_dots)
            ek_put_text(arena, fields, ek_fields[id].name, "paths");
    }
    return fields;
}

/* Joining a request's parts can repeat a name or add a level, which JSON would refuse. Reading the text back finds that
 * before the job is accepted, rather than when it runs. */
const char *ek_write_portable(ek_decoder *decoder, const ek_top_level *top) {
    ek_bytes json = {0};
    ek_write_exact_json(portable_fields(decoder, top), &json);
    const char *portable = ek_arena_text(&decoder->request->arena, ek_bytes_text(&json));
    decoder->scratch.failed |= json.failed;
    ek_bytes_free(&json);
    return ek_read_json(decoder, portable, NULL) != NULL ? portable : NULL;
}
