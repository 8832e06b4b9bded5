#include "games/script/compile/translate/calls.h"

#include "games/script/compile/translate/arithmetic.h"
#include "games/script/compile/translate/library/basics.h"
#include "games/script/compile/translate/library/game_calls.h"
#include "games/script/compile/translate/library/lists.h"
#include "games/script/compile/translate/routines.h"

static value_list call_function(frame *f, int function, operand callee, value_list arguments, int wanted) {
    if (function >= BUILTIN_TOTAL) return call_routine(f, &f->t->routines[function], callee, arguments);
    library_call call = {(builtin)function, arguments, wanted};
    if (function >= BUILTIN_FORMAT) return call_borrowed(f, &call);
    if (function >= BUILTIN_ROLL) return call_game_function(f, &call);
    if (function >= BUILTIN_CONCAT) return call_list_function(f, &call);
    return function >= BUILTIN_ABS ? call_math(f, &call) : call_basic(f, &call);
}

/* Opens the branch for member `i` of the functions that the callee can be. */
static void begin_case(frame *f, operand callee, int i) {
    const function_set *all = callee.type.functions;
    const char *test = code(f, "if (rt_closure_of(%s)->function == %d) ", callee.code, all->members[i]);
    f->open_branches += i == 0;
    f->reachable = true;
    emit(f, "%s%s{", i > 0 ? "} else " : "", i + 1 < all->count ? test : "");
}

value_list call_value(frame *f, operand callee, value_list arguments, int wanted) {
    if (!expect(f, &callee, KIND_FUNCTION)) return no_values;
    const function_set *all = f->routine->sites[f->pc].callees = callee.type.functions;
    if (all->count == 1) return call_function(f, all->members[0], callee, arguments, wanted);
    list_shape *shape = site_shape(f);
    const char *name = code(f, "t%d", f->t->temporary_count++);
    emit(f, "%s %s;", shape_type(f, shape), name);
    for (int i = 0; i < all->count; i++) {
        begin_case(f, callee, i);
        value_list results = call_function(f, all->members[i], callee, arguments, wanted);
        if (wanted != ALL_RESULTS) results = list_adjusted(f, results, wanted);
        emit(f, "%s = %s;", name, shape_fill(f, shape, results));
    }
    end_branch(f);
    return shape_list(f, shape, name);
}

static const char *within_limit(frame *f, operand index, operand limit, operand step) {
    const char *rising = is_less(f, index, limit, true), *falling = is_less(f, limit, index, true);
    return code(f, "(%s ? %s : %s)", is_less(f, integer_operand(f, 0), step, false), rising, falling);
}

/* With a start and a step this small, the limit on instructions ends a loop long before its index could wrap, or stop
 * fitting in a word. */
static void guard_size(frame *f, operand *number, int bits) {
    if (!(number->type.kinds & KIND_INTEGER)) return;
    guard(f, code(f, "%s || (rt_word)%s + (1ULL << %d) < 2ULL << %d", has_kinds(f, *number, KIND_REAL),
                  held_as(f, *number, AS_INTEGER), bits, bits));
    number->type.wide = false;
}

void start_numeric_loop(frame *f) {
    int a = f->now->a;
    operand index = read_register(f, a), limit = read_register(f, a + 1), step = read_register(f, a + 2);
    if (!expect(f, &index, KIND_NUMBER) || !expect(f, &limit, KIND_NUMBER) || !expect(f, &step, KIND_NUMBER)) return;
    if (step.type.kinds == KIND_NUMBER) expect(f, &step, KIND_INTEGER);
    if (step.type.kinds == KIND_REAL) expect_real(f, &index);
    guard_size(f, &index, 50);
    guard_size(f, &step, 32);
    guard(f, code(f, "%s < 0 || %s > 0", step.code, step.code));
    /* Lua runs a loop once where a bound is not a number. */
    if (index.type.kinds & KIND_REAL) guard(f, is_equal(f, index, index));
    if (limit.type.kinds & KIND_REAL) guard(f, is_equal(f, limit, limit));
    begin_branch(f, code(f, "!%s", within_limit(f, index, limit, step)));
    jump_to(f, flow_jump_target(f->routine->source->code, f->pc));
    end_branch(f);
    write_register(f, a + 3, index);
    write_register(f, a, index);
    write_register(f, a + 1, limit);
    write_register(f, a + 2, step);
}

void step_numeric_loop(frame *f) {
    int a = f->now->a;
    operand step = read_register(f, a + 2), index = arithmetic(f, OP_ADD, read_register(f, a), step);
    if (!f->reachable) return;
    index.type.wide = false;
    begin_branch(f, within_limit(f, index, read_register(f, a + 1), step));
    write_register(f, a, index);
    write_register(f, a + 3, index);
    jump_to(f, flow_jump_target(f->routine->source->code, f->pc));
    end_branch(f);
}

/* Goes round again with these values, unless the one at `tested` is nil. */
static void go_round(frame *f, value_list values, int tested, int never_nil) {
    if (!f->reachable) return;
    values = list_adjusted(f, values, f->now->c > 2 ? f->now->c : 2);
    if ((values.items[tested].type.kinds & ~(unsigned)KIND_NIL) == 0) return;
    begin_branch(f, has_kinds(f, values.items[tested], ~(unsigned)KIND_NIL));
    for (int i = 0; i < never_nil; i++) values.items[i] = narrowed(f, values.items[i], ~(unsigned)KIND_NIL);
    for (int i = 0; i < f->now->c; i++) write_register(f, f->now->a + 4 + i, values.items[i]);
    write_register(f, f->now->a + 2, values.items[0]);
    jump_to(f, flow_jump_target(f->routine->source->code, f->pc));
    end_branch(f);
}

static void step_ipairs(frame *f, operand list, operand index) {
    if (!expect(f, &list, KIND_TABLE) || !expect(f, &index, KIND_INTEGER)) return;
    value_list pair = list_new(f, 2);
    pair.items[0] = temporary(f, (type){.kinds = KIND_INTEGER}, code(f, "%s + 1", index.code));
    pair.items[1] = read_index(f, list, pair.items[0]);
    go_round(f, pair, 1, 2);
}

static void step_pairs(frame *f, operand walk, operand table, operand last) {
    if (!expect(f, &table, KIND_TABLE)) return;
    const char *next = code(f, "rt_next_pair(m, (rt_iterator *)rt_closure_of(%s), %s, %s)", walk.code,
                            table_code(f, table), as_word(f, last));
    go_round(f, entry_of(f, table, next), 0, 2);
}

void step_generic_loop(frame *f) {
    operand callee = read_register(f, f->now->a);
    value_list arguments = list_of_registers(f, f->now->a + 1, 2);
    if (!expect(f, &callee, KIND_FUNCTION)) return;
    f->routine->sites[f->pc].callees = callee.type.functions;
    for (int i = 0; i < callee.type.functions->count; i++) {
        int function = callee.type.functions->members[i];
        begin_case(f, callee, i);
        if (function == BUILTIN_IPAIRS_STEP)
            step_ipairs(f, arguments.items[0], arguments.items[1]);
        else if (function == BUILTIN_PAIRS_STEP)
            step_pairs(f, callee, arguments.items[0], arguments.items[1]);
        else
            go_round(f, call_function(f, function, callee, arguments, ALL_RESULTS), 0, 1);
    }
    end_branch(f);
}
