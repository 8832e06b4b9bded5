#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text/utf8.h"

static const struct {
    const char *name, *title;
    int http_status, exit_status;
} kinds[EK_ERROR_CODE_COUNT] = {[EK_OK] = {"ok", "OK", 200, 0},
#define EK_ERROR_ROW(code, name, status, exit_status, title) [code] = {name, title, status, exit_status},
                                EK_ERROR_MAP(EK_ERROR_ROW)};

static void copy_text(char *place, size_t size, const char *text) {
    snprintf(place, size, "%s", text);
    ek_utf8_repair(place);
}

static void append_detail(ek_error *error, const char *format, va_list arguments) {
    char addition[sizeof error->detail + 1];
    vsnprintf(addition, sizeof addition, format, arguments);
    size_t used = strlen(error->detail), room = sizeof error->detail - used;
    if (strlen(addition) >= room) {
        if (room < 4) return;
        size_t cut = room - 4;
        while (cut > 0 && ((unsigned char)addition[cut] & 0xc0) == 0x80) cut--;
        memcpy(addition + cut, "...", 4);
    }
    copy_text(error->detail + used, room, addition);
}

bool ek_fail(ek_error *error, ek_error_code code, const char *field, const char *format, ...) {
    ek_error fresh = {.code = code};
    if (field != NULL) copy_text(fresh.field, sizeof fresh.field, field);
    va_list arguments;
    va_start(arguments, format);
    append_detail(&fresh, format, arguments);
    va_end(arguments);
    *error = fresh;
    return false;
}

bool ek_fail_memory(ek_error *error) { return ek_fail(error, EK_FULL, NULL, "The machine has run out of memory."); }

bool ek_error_append(ek_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_detail(error, format, arguments);
    va_end(arguments);
    return false;
}

int ek_error_http_status(ek_error_code code) { return kinds[code].http_status; }

int ek_error_exit_status(ek_error_code code) { return kinds[code].exit_status; }

ek_value *ek_put_error(ek_arena *arena, ek_value *parent, const char *name, const ek_error *error) {
    ek_value *problem = ek_put_object(arena, parent, name);
    ek_put_format(arena, problem, "type", "urn:evenkeel:problem:%s", kinds[error->code].name);
    ek_put_text(arena, problem, "title", kinds[error->code].title);
    ek_put_integer(arena, problem, "status", kinds[error->code].http_status);
    ek_put_text(arena, problem, "code", kinds[error->code].name);
    ek_put_text(arena, problem, "detail", error->detail);
    if (error->field[0] != '\0') ek_put_text(arena, problem, "field", error->field);
    if (error->line > 0) ek_put_integer(arena, problem, "line", error->line);
    if (error->column > 0) ek_put_integer(arena, problem, "column", error->column);
    if (error->state[0] != '\0') {
        char state[sizeof error->state];
        copy_text(state, sizeof state, error->state);
        ek_put_text(arena, problem, "state", state);
    }
    if (error->has_seed) ek_put_integer(arena, problem, "seed", (int64_t)error->seed);
    if (error->remedies != 0) {
        ek_value *remedies = ek_put_list(arena, problem, "remedies");
        if (error->remedies & EK_TRY_SIMULATE) ek_put_text(arena, remedies, NULL, "simulate");
        if (error->remedies & EK_TRY_JOB) ek_put_text(arena, remedies, NULL, "job");
    }
    return problem;
}

void ek_error_pack(const ek_error *error, ek_bytes *out) {
    ek_pack_unsigned(out, error->code);
    ek_pack_unsigned(out, error->remedies);
    ek_pack_signed(out, error->line);
    ek_pack_signed(out, error->column);
    ek_pack_unsigned(out, error->has_seed);
    ek_pack_unsigned(out, error->seed);
    ek_pack_text(out, error->field);
    ek_pack_text(out, error->detail);
    ek_pack_text(out, error->state);
}

bool ek_error_unpack(ek_reader *reader, ek_error *error) {
    uint64_t code = ek_unpack_unsigned(reader);
    if (code == EK_OK || code >= EK_ERROR_CODE_COUNT) return false;
    error->code = (ek_error_code)code;
    error->remedies = (unsigned)ek_unpack_unsigned(reader);
    error->line = (int)ek_unpack_signed(reader);
    error->column = (int)ek_unpack_signed(reader);
    error->has_seed = ek_unpack_unsigned(reader) != 0;
    error->seed = ek_unpack_unsigned(reader);
    copy_text(error->field, sizeof error->field, ek_unpack_text(reader));
    copy_text(error->detail, sizeof error->detail, ek_unpack_text(reader));
    copy_text(error->state, sizeof error->state, ek_unpack_text(reader));
    return !reader->failed;
}
