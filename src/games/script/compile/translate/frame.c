#include "games/script/compile/translate/frame.h"

#include <string.h>

#include "games/script/compile/runtime/values.h"

enum { MOST_FUNCTION_BYTES = 4 << 20 };

const char *code(const frame *f, const char *format, ...) {
    if (f->t->out == NULL) return "";
    va_list values;
    va_start(values, format);
    const char *text = ek_arena_vformat(&f->t->scratch, format, values);
    va_end(values);
    infer_spend(f->in, strlen(text));
    return text;
}

void emit(const frame *f, const char *format, ...) {
    if (f->t->out == NULL || !f->reachable) return;
    va_list values;
    va_start(values, format);
    ek_bytes_format(f->t->out, "    %s\n", ek_arena_vformat(&f->t->scratch, format, values));
    va_end(values);
    if (f->t->out->size > MOST_FUNCTION_BYTES) infer_refuse(f->in, "its code would be too large");
}

void guard(const frame *f, const char *condition) { emit(f, "if (RT_RARELY(!(%s))) goto fail;", condition); }

void give_up(frame *f, hand_back_reason reason) {
    emit(f, "m->host.fail(m, %d, %d);", f->now->line, (int)reason);
    f->reachable = false;
}

void begin_branch(frame *f, const char *condition) {
    f->open_branches++;
    emit(f, "if (%s) {", condition);
}

void end_branch(frame *f) {
    f->open_branches--;
    f->reachable = true;
    emit(f, "}");
}

const char *text_code(const frame *f, frozen_text *text) {
    if (text->number < 0) text->number = f->t->text_count++;
    return code(f, "%lluULL", rt_text((unsigned)text->number));
}

table_class *site_class(const frame *f) {
    site *here = &f->routine->sites[f->pc];
    if (here->made == NULL) {
        here->made = class_new(f->in);
        here->made->has_mutable = true;
    }
    return class_root(here->made);
}

void note_exposed(const frame *f, type value) {
    if (f->routine->guarded && value.kinds & KIND_TABLE) infer_set(f->in, &class_of(f->in, value)->needs_copy);
}

bool dies_here(const frame *f, int r) { return !set_has(&f->routine->flow.live[f->pc + 1], r); }
