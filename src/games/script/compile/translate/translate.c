#include "games/script/compile/translate/translate.h"

#include "games/script/compile/runtime/abi.h"
#include "games/script/compile/translate/instructions.h"
#include "games/script/compile/translate/library/game_calls.h"
#include "games/script/compile/translate/routines.h"
#include "games/script/compile/translate/unread.h"

static frame open_frame(translator *t, routine *function) {
    static const bytecode_instruction nowhere = {0};
    return (frame){.t = t, .in = &t->in, .routine = function, .now = &nowhere, .reachable = true};
}

static void walk(frame *f) {
    routine *function = f->routine;
    const bytecode_function *bytecode = function->source->code;
    f->registers = infer_alloc(f->in, &f->t->scratch, (size_t)bytecode->register_count, sizeof(type));
    for (int i = 0; i < bytecode->parameter_count; i++)
        if (function->parameters[i].kinds != 0)
            write_register(f, i, temporary(f, function->parameters[i], code(f, "p%d", i)));
    translate_body(f);
    long cost = bytecode->instruction_count + f->callee_cost;
    if (function->unbounded || cost <= function->cost) return;
    function->cost = cost;
    f->in->changes++;
}

static void infer_routine(translator *t, routine *function) {
    function->active = true;
    t->nesting++;
    for (uint64_t before = ~t->in.changes; before != t->in.changes;) {
        before = t->in.changes;
        frame f = open_frame(t, function);
        walk(&f);
    }
    t->nesting--;
    function->active = false;
}

static void infer_program(translator *t) {
    inference *in = &t->in;
    frame host = open_frame(t, NULL);
    for (uint64_t before = ~in->changes; before != in->changes; ek_arena_free(&t->scratch)) {
        before = in->changes;
        type state = type_of_class(t->state);
        type first = call_from_host(&host, type_of_constant(in, &in->world->setup), NULL, 0, false);
        type_union(in, state, type_narrowed(first, KIND_TABLE));
        call_from_host(&host, type_of_constant(in, &in->world->turn), &state, 1, false);
        infer_view(&host);
        for (int i = BUILTIN_TOTAL; i < in->world->function_count; i++)
            if (t->routines[i].reached) infer_routine(t, &t->routines[i]);
        layouts_follow_state(in, t->state);
    }
}

static const char *signature(const frame *f) {
    const routine *function = f->routine;
    const char *parameters = "";
    for (int i = 0; i < function->source->code->parameter_count; i++)
        if (passes_parameter(function, i))
            parameters = code(f, "%s, %s p%d", parameters, c_type(representation_of(function->parameters[i])), i);
    return code(f, "static %s function%d(rt_machine *m, rt_closure *self%s%s)", shape_type(f, function->results),
                function->source->number, parameters, function->source->code->has_varargs ? ", rt_pack varargs" : "");
}

static void declare_variables(frame *f) {
    for (representation held = AS_INTEGER; held <= AS_CELL; held++)
        for (int r = 0; r < f->routine->source->code->register_count; r++)
            if (set_has(&f->used[held], r)) emit(f, "%s %s;", c_type(held), variable_name(f, held, r));
}

/* The body comes first, since it shows which variables are needed. */
static void write_function(frame *f, ek_bytes *body) {
    const bytecode_function *bytecode = f->routine->source->code;
    ek_bytes *out = f->t->out;
    body->size = 0;
    f->t->out = body;
    walk(f);
    f->t->out = out;
    f->reachable = true;
    ek_bytes_format(out, "\n%s {\n", signature(f));
    declare_variables(f);
    if (f->routine->recursive)
        emit(f, "if (RT_RARELY(rt_too_deep(m, %d))) m->host.fail(m, %d, %d);", routine_weight(f->routine),
             bytecode->line, REASON_DEPTH);
    ek_bytes_add(out, body->data, body->size);
    out->failed |= body->failed;
    ek_bytes_format(out, "fail:\n    m->host.fail(m, %d, %d);\n", bytecode->line, REASON_VALUE);
    ek_bytes_format(out, "exhaust:\n    m->host.fail(m, %d, %d);\n}\n", bytecode->line, REASON_INSTRUCTIONS);
}

static void write_entry_point(frame *f) {
    const routine *function = f->routine;
    const bytecode_function *bytecode = function->source->code;
    int number = function->source->number;
    ek_bytes_format(f->t->out, "\nstatic rt_word enter%d(rt_machine *m, rt_closure *self, rt_pack given) {\n", number);
    const char *passed = "";
    for (int i = 0; i < bytecode->parameter_count; i++)
        if (passes_parameter(function, i))
            passed = code(
                f, "%s, %s", passed,
                from_word(f, function->parameters[i], code(f, "given.count > %d ? given.items[%d] : 0", i, i)).code);
    if (bytecode->has_varargs)
        passed = code(f, "%s, %s", passed, list_from(f, (value_list){.pack = "given"}, bytecode->parameter_count).pack);
    if (!function->unbounded) emit(f, "rt_pay(m, %ld);", function->cost);
    emit(f, "%s results = function%d(m, self%s);", shape_type(f, function->results), number, passed);
    value_list results = shape_list(f, function->results, "results");
    emit(f, "m->result_count = %s;", list_length(f, results));
    emit(f, "m->second_result = %s;", as_word(f, list_at(f, results, 1)));
    emit(f, "return %s;", as_word(f, list_at(f, results, 0)));
    ek_bytes_add_text(f->t->out, "}\n");
}

static void write_slot_maps(const translator *t, const table_layouts *layouts) {
    for (const table_class *tables = t->in.classes; tables != NULL; tables = tables->next) {
        if (tables->merged_into != NULL || !tables->has_computed_texts || tables->slot_count == 0) continue;
        const table_layout *layout = &layouts->all[tables->layout];
        ek_bytes_format(t->out, "static const unsigned char slots%d[] = {", tables->layout);
        for (unsigned slot = 0; slot < layout->slot_count; slot++)
            ek_bytes_format(t->out, "[%d] = %u, ", layout->slots[slot].name->number, slot + 1);
        ek_bytes_add_text(t->out, "};\n");
    }
}

static void write_program(translator *t, const table_layouts *layouts, ek_bytes *body) {
    routine *first = t->routines + BUILTIN_TOTAL, *end = t->routines + t->in.world->function_count;
    frame top = open_frame(t, NULL);
    write_slot_maps(t, layouts);
    for (const list_shape *shape = t->shapes; shape != NULL; shape = shape->next) shape_declare(&top, shape);
    for (top.routine = first; top.routine < end; top.routine++)
        if (top.routine->reached) ek_bytes_format(t->out, "%s;\n", signature(&top));
    for (const routine *function = first; function < end; function++)
        if (function->called_by_host)
            ek_bytes_format(t->out, "static inline rt_entry_point enter%d;\n", function->source->number);
    for (routine *function = first; function < end; function++, ek_arena_free(&t->scratch)) {
        frame f = open_frame(t, function), entry = f;
        t->temporary_count = 0;
        if (function->reached) write_function(&f, body);
        if (function->called_by_host) write_entry_point(&entry);
        t->out->failed |= t->scratch.failed;
    }
    ek_bytes_format(t->out, "\nrt_entry_point *const " COMPILE_ENTRY_POINTS "[%d] = {", t->in.world->function_count);
    for (routine *function = first; function < end; function++)
        if (function->called_by_host)
            ek_bytes_format(t->out, "[%d] = enter%d, ", function->source->number, function->source->number);
    ek_bytes_add_text(t->out, "};\n");
}

static void prepare(translator *t) {
    inference *in = &t->in;
    size_t count = (size_t)in->world->function_count;
    t->routines = infer_alloc(in, in->arena, count, sizeof *t->routines);
    t->constants = infer_alloc(in, in->arena, RT_MOST_CONSTANTS, sizeof(frozen_value *));
    in->upvalues = infer_alloc(in, in->arena, count, sizeof(type *));
    for (const frozen_function *function = in->world->functions; function != NULL; function = function->next) {
        t->routines[function->number].source = function;
        in->upvalues[function->number] =
            infer_alloc(in, in->arena, (size_t)function->code->upvalue_count, sizeof(type));
    }
    t->state = class_new(in);
    t->blank_view = class_new(in);
}

static void translate(translator *t, translation *out, ek_bytes *body) {
    prepare(t);
    infer_program(t);
    t->line = 0;
    find_recursion(t);
    find_unread(t);
    out->layouts = layouts_build(&t->in, (size_t)t->text_count);
    uint64_t settled = t->in.changes;
    t->out = &out->source;
    t->in.work = 0;
    write_program(t, &out->layouts, body);
    if (out->source.failed) infer_refuse(&t->in, "there was no memory to compile it");
    if (t->in.changes != settled || (size_t)t->text_count != out->layouts.named_texts)
        infer_refuse(&t->in, "its types did not settle");
    out->state_layout = class_root(t->state)->layout;
    out->blank_view_layout = class_root(t->blank_view)->layout;
    out->constants = t->constants;
    out->constant_count = (size_t)t->constant_count;
    out->instructions = t->size;
    out->uses_memo = t->uses_memo;
}

/* In a function of its own, so that the jump finds none of its caller's variables in a register. */
static __attribute__((noinline)) void translate_or_refuse(translator *t, translation *out, ek_bytes *body) {
    if (setjmp(*t->in.refusal) == 0) translate(t, out, body);
}

const char *compile_translate(frozen_world *world, ek_arena *arena, translation *out) {
    jmp_buf refusal;
    translator t = {.in = {.arena = arena, .world = world, .refusal = &refusal}, .infer = infer_routine};
    ek_bytes body = {0};
    *out = (translation){0};
    translate_or_refuse(&t, out, &body);
    ek_bytes_free(&body);
    ek_arena_free(&t.scratch);
    out->line = t.line;
    return t.in.reason;
}
