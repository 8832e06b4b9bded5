#include "engine/warnings.h"

#include <string.h>

#include "engine/game.h"

/* `detail` is already in the arena. */
static void add(ek_warnings *warnings, const char *code, const char *detail) {
    ek_warning **end = &warnings->first;
    for (; *end != NULL; end = &(*end)->next)
        if (strcmp((*end)->code, code) == 0 && strcmp((*end)->detail, detail) == 0) return;
    *end = ek_arena_alloc(&warnings->arena, 1, sizeof **end);
    if (*end != NULL) **end = (ek_warning){.code = ek_arena_text(&warnings->arena, code), .detail = detail};
}

void ek_warn(ek_warnings *warnings, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(warnings, code, ek_arena_vformat(&warnings->arena, format, arguments));
    va_end(arguments);
}

void ek_warnings_merge(ek_warnings *into, const ek_warnings *from) {
    for (const ek_warning *warning = from->first; warning != NULL; warning = warning->next)
        ek_warn(into, warning->code, "%s", warning->detail);
    into->arena.failed |= from->arena.failed;
}

bool ek_warnings_have(const ek_warnings *warnings, const char *code) {
    for (const ek_warning *warning = warnings->first; warning != NULL; warning = warning->next)
        if (strcmp(warning->code, code) == 0) return true;
    return false;
}

void ek_warn_of_notices(ek_warnings *warnings, unsigned notices) {
    if (notices & EK_NOTICE_MEASURES_IGNORED)
        ek_warn(warnings, "measures-ignored",
                "The script returned measures without an outcome, so they were dropped. Return them with the outcome "
                "that ends the game, or add them up during play with count.");
}

void ek_put_warnings(ek_arena *arena, ek_value *parent, const ek_warnings *warnings) {
    arena->failed |= warnings->arena.failed;
    if (warnings->first == NULL) return;
    ek_value *list = ek_put_list(arena, parent, "warnings");
    for (const ek_warning *warning = warnings->first; warning != NULL; warning = warning->next) {
        ek_value *entry = ek_put_object(arena, list, NULL);
        ek_put_text(arena, entry, "code", warning->code);
        ek_put_text(arena, entry, "detail", warning->detail);
    }
}

void ek_warnings_pack(const ek_warnings *warnings, ek_bytes *out) {
    for (const ek_warning *warning = warnings->first; warning != NULL; warning = warning->next) {
        ek_pack_text(out, warning->code);
        ek_pack_text(out, warning->detail);
    }
    ek_pack_text(out, ""); /* no code is empty */
    out->failed |= warnings->arena.failed;
}

bool ek_warnings_unpack(ek_reader *reader, ek_warnings *warnings) {
    for (const char *code; *(code = ek_unpack_text(reader)) != '\0';) {
        const char *detail = ek_unpack_text(reader);
        if (!reader->failed) ek_warn(warnings, code, "%s", detail);
    }
    return !reader->failed && !warnings->arena.failed;
}

void ek_warnings_free(ek_warnings *warnings) {
    ek_arena_free(&warnings->arena);
    warnings->first = NULL;
}
