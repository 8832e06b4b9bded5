#include "games/script/compile/translate/routines.h"

#include <string.h>

#include "games/script/compile/runtime/abi.h"

enum { MOST_INSTRUCTIONS = 20000, MOST_NESTING = 40, MOST_BOUNDED_COST = 2000 };

static void reach(translator *t, routine *callee) {
    if (callee->reached) return;
    inference *in = &t->in;
    const bytecode_function *bytecode = callee->source->code;
    t->size += bytecode->instruction_count;
    if (t->size > MOST_INSTRUCTIONS) infer_refuse(in, "its functions have over 20,000 instructions");
    callee->flow = flow_of(in, bytecode);
    callee->sites = infer_alloc(in, in->arena, (size_t)bytecode->instruction_count, sizeof(site));
    callee->parameters = infer_alloc(in, in->arena, (size_t)bytecode->parameter_count, sizeof(type));
    callee->cells = infer_alloc(in, in->arena, (size_t)bytecode->register_count, sizeof(type));
    callee->results = shape_new(t);
    infer_set(in, &callee->reached);
}

static void note_callee(const frame *f, routine *callee) {
    type only = type_of_function(f->in, callee->source->number);
    f->routine->callees = type_union(f->in, f->routine->callees, only);
}

static bool leads_to(translator *t, const routine *from, const routine *goal, bool *seen) {
    const function_set *callees = from->callees.functions;
    infer_spend(&t->in, callees != NULL ? (size_t)callees->count : 0);
    for (int i = 0; callees != NULL && i < callees->count; i++) {
        int next = callees->members[i];
        if (seen[next]) continue;
        seen[next] = true;
        if (&t->routines[next] == goal || leads_to(t, &t->routines[next], goal, seen)) return true;
    }
    return false;
}

void find_recursion(translator *t) {
    size_t count = (size_t)t->in.world->function_count;
    bool *seen = infer_alloc(&t->in, &t->scratch, count, sizeof *seen);
    for (routine *function = t->routines; function < t->routines + count; function++)
        function->recursive = function->reached && leads_to(t, function, function, memset(seen, 0, count));
}

bool passes_parameter(const routine *callee, int parameter) { return needs_variable(callee->parameters[parameter]); }

/* A parameter that is never read stays without a type, so it merges no classes. */
static value_list pass_arguments(frame *f, routine *callee, value_list arguments, bool guarded) {
    translator *t = f->t;
    const bytecode_function *bytecode = callee->source->code;
    uint64_t before = t->in.changes;
    reach(t, callee);
    if (f->routine != NULL) note_callee(f, callee);
    if (guarded) infer_set(f->in, &callee->guarded);
    value_list named = list_adjusted(f, arguments, bytecode->parameter_count);
    for (int i = 0; i < named.count; i++)
        if (set_has(&callee->flow.live[0], i)) type_join(f->in, &callee->parameters[i], named.items[i].type);
    if (bytecode->has_varargs)
        type_join(f->in, &callee->varargs, list_type(f, list_from(f, arguments, bytecode->parameter_count)));
    if (callee->active) infer_set(f->in, &callee->unbounded);
    if (t->in.changes != before && !callee->active && t->nesting < MOST_NESTING) t->infer(t, callee);
    return named;
}

static void pay_for(frame *f, const routine *callee) {
    if (!callee->unbounded) f->callee_cost += callee->cost;
    if (callee->unbounded || f->callee_cost > MOST_BOUNDED_COST) infer_set(f->in, &f->routine->unbounded);
    if (f->routine->unbounded && !callee->unbounded) emit(f, "m->fuel -= %ld;", callee->cost);
}

value_list call_routine(frame *f, routine *callee, operand closure, value_list arguments) {
    const bytecode_function *bytecode = callee->source->code;
    value_list named = pass_arguments(f, callee, arguments, f->routine->guarded);
    pay_for(f, callee);
    const char *passed = code(f, "m, rt_closure_of(%s)", closure.code);
    for (int i = 0; i < named.count; i++)
        if (passes_parameter(callee, i))
            passed = code(f, "%s, %s", passed, held_as(f, named.items[i], representation_of(callee->parameters[i])));
    if (bytecode->has_varargs) {
        value_list extra = list_from(f, arguments, named.count);
        expect_length(f, extra, 0, RT_MOST_VARARGS);
        passed = code(f, "%s, %s", passed, list_packed(f, extra, true));
    }
    const char *name = code(f, "t%d", f->t->temporary_count++);
    emit(f, "%s %s = function%d(%s);", shape_type(f, callee->results), name, callee->source->number, passed);
    return shape_list(f, callee->results, name);
}

type call_from_host(frame *f, type functions, const type *arguments, int count, bool guarded) {
    frame silent = *f;
    silent.reachable = false;
    value_list passed = list_new(f, count);
    for (int i = 0; i < count; i++) passed.items[i] = (operand){.type = arguments[i], .code = ""};
    type first = {0};
    for (int i = 0; functions.functions != NULL && i < functions.functions->count; i++) {
        routine *callee = &f->t->routines[functions.functions->members[i]];
        if (callee->source == NULL) continue;
        infer_set(f->in, &callee->called_by_host);
        pass_arguments(&silent, callee, passed, guarded);
        const list_shape *results = callee->results;
        if (functions.functions->count == 1) first = results->packed ? results->rest : results->types[0];
    }
    return first;
}

/* The type of the cell that holds this upvalue, or NULL where closures hold a copy. */
static type *cell_of(const translator *t, const frozen_function *function, int upvalue) {
    const frozen_function *parent = function->parent;
    if (parent == NULL) return NULL;
    const bytecode_upvalue *origin = &function->code->upvalues[upvalue];
    if (!origin->in_register) return cell_of(t, parent, origin->index);
    const routine *owner = &t->routines[parent->number];
    return set_has(&owner->flow.shared, origin->index) ? &owner->cells[origin->index] : NULL;
}

static const char *cell_code(const frame *f, int upvalue) { return code(f, "*(rt_word *)self->upvalues[%d]", upvalue); }

operand read_upvalue(const frame *f, int upvalue) {
    const frozen_function *source = f->routine->source;
    const type *cell = cell_of(f->t, source, upvalue);
    if (cell != NULL) return from_word(f, *cell, cell_code(f, upvalue));
    return from_word(f, f->in->upvalues[source->number][upvalue], code(f, "self->upvalues[%d]", upvalue));
}

void write_upvalue(frame *f, int upvalue, operand value) {
    type *cell = cell_of(f->t, f->routine->source, upvalue);
    if (cell == NULL) {
        give_up(f, REASON_TOP_LEVEL_LOCAL);
        return;
    }
    type_join(f->in, cell, value.type);
    emit(f, "%s = %s;", cell_code(f, upvalue), as_word(f, value));
}

/* What goes into the new closure for this upvalue, or NULL if it need hold nothing. */
static const char *capture(frame *f, const frozen_function *child, int upvalue) {
    const bytecode_upvalue *origin = &child->code->upvalues[upvalue];
    if (cell_of(f->t, child, upvalue) != NULL) {
        if (!origin->in_register) return code(f, "self->upvalues[%d]", origin->index);
        box_register(f, origin->index);
        return code(f, "(rt_word)c%d", origin->index);
    }
    operand value = origin->in_register ? read_register(f, origin->index) : read_upvalue(f, origin->index);
    type *captured = &f->in->upvalues[child->number][upvalue];
    type_join(f->in, captured, value.type);
    return needs_variable(*captured) ? as_word(f, value) : NULL;
}

/* The register is set first, since a local function may capture itself. */
void make_closure(frame *f, int r, const frozen_function *child) {
    const char *name = code(f, "t%d", f->t->temporary_count++);
    emit(f, "rt_closure *%s = rt_allocate(m, %d);", name, 1 + child->code->upvalue_count);
    emit(f, "%s->function = %d;", name, child->number);
    write_register(
        f, r,
        (operand){.type = type_of_function(f->in, child->number), .code = code(f, "rt_tagged(%s, RT_FUNCTION)", name)});
    for (int i = 0; i < child->code->upvalue_count; i++) {
        const char *word = capture(f, child, i);
        if (word != NULL) emit(f, "%s->upvalues[%d] = %s;", name, i, word);
    }
}
