#include "games/script/compile/translate/unread.h"

typedef struct {
    register_set *before; /* each instruction: the registers whose bytes may yet be read */
    bool results, varargs;
} readings;

typedef struct {
    translator *t;
    readings *all; /* by function */
    bool changed;
} analysis;

static void note(analysis *a, bool *flag, bool is_read) {
    a->changed |= is_read && !*flag;
    *flag |= is_read;
}

/* `open` stands for that argument and all after it. */
static bool reads_argument(const analysis *a, int function, int index, bool open, bool result_read) {
    if (function == BUILTIN_SAY || function == BUILTIN_PRINT || function == BUILTIN_ERROR) return false;
    if (function == BUILTIN_ASSERT || function == BUILTIN_TOSTRING) return result_read;
    if (function == BUILTIN_FORMAT) return result_read || index == 0;
    const readings *callee = &a->all[function];
    if (callee->before == NULL) return true;
    int named = a->t->routines[function].source->code->parameter_count;
    for (int i = index; i < named && (open || i == index); i++)
        if (set_has(&callee->before[0], i)) return true;
    return callee->varargs && (open || index >= named);
}

static register_set read_by_call(const analysis *a, const bytecode_instruction *now, const function_set *callees,
                                 bool result_read) {
    register_set reads = {0};
    int last = now->b > 0 ? now->a + now->b - 1 : now[-1].a;
    infer_spend(&a->t->in, (size_t)callees->count * (size_t)(last + 1 - now->a));
    set_add(&reads, now->a);
    for (int r = now->a + 1; r <= last; r++)
        for (int i = 0; i < callees->count; i++)
            if (reads_argument(a, callees->members[i], r - now->a - 1, now->b == 0 && r == last, result_read))
                set_add(&reads, r);
    return reads;
}

/* An open list counts as the one register where it starts. */
static void step_back(analysis *a, routine *function, int pc) {
    const bytecode_function *code = function->source->code;
    const bytecode_instruction *now = &code->instructions[pc];
    readings *own = &a->all[function->source->number];
    register_set reads, writes, after = function->flow.boxed[pc];
    flow_effects(code, pc, &reads, &writes);
    if ((now->op == OP_CALL || now->op == OP_VARARG) && now->c == 0) set_add(&writes, now->a);
    if ((now->op == OP_RETURN || now->op == OP_SETLIST) && now->b == 0 && pc > 0) set_add(&reads, now[-1].a);
    if (flow_jump_target(code, pc) >= 0) set_add_all(&after, own->before[flow_jump_target(code, pc)]);
    if (flow_next_in_line(code, pc) >= 0) set_add_all(&after, own->before[flow_next_in_line(code, pc)]);
    bool returns = now->op >= OP_TAILCALL && now->op <= OP_RETURN1;
    bool result_read = returns ? own->results : now->op == OP_TFORCALL || sets_meet(after, writes);
    const function_set *callees = function->sites[pc].callees;
    for (int i = 0; callees != NULL && i < callees->count; i++)
        note(a, &a->all[callees->members[i]].results, result_read);
    if (now->op == OP_VARARG) note(a, &own->varargs, result_read);
    bool passes_on = now->op == OP_MOVE || now->op == OP_CONCAT || now->op == OP_TESTSET || returns;
    if (callees != NULL && now->op != OP_TFORCALL)
        reads = read_by_call(a, now, callees, result_read);
    else if (now->op == OP_TEST || (passes_on && !result_read))
        reads = (register_set){0};
    set_add_all(&reads, now->op == OP_TESTSET ? after : set_without(after, writes));
    a->changed |= set_add_all(&own->before[pc], reads);
    function->sites[pc].unread = !result_read;
}

void find_unread(translator *t) {
    int count = t->in.world->function_count;
    analysis a = {t, infer_alloc(&t->in, &t->scratch, (size_t)count, sizeof(readings)), true};
    for (int i = BUILTIN_TOTAL; i < count; i++) {
        if (!t->routines[i].reached) continue;
        size_t length = (size_t)t->routines[i].source->code->instruction_count;
        a.all[i] = (readings){.before = infer_alloc(&t->in, &t->scratch, length + 1, sizeof(register_set)),
                              .results = t->routines[i].called_by_host};
    }
    while (a.changed) {
        a.changed = false;
        infer_spend(&t->in, (size_t)t->size * INSTRUCTION_WORK);
        for (routine *function = t->routines + BUILTIN_TOTAL; function < t->routines + count; function++)
            for (int pc = function->reached ? function->source->code->instruction_count : 0; pc > 0; pc--)
                step_back(&a, function, pc - 1);
    }
}
