#include "games/script/compile/translate/instructions.h"

#include <string.h>

#include "games/script/compile/translate/arithmetic.h"
#include "games/script/compile/translate/calls.h"
#include "games/script/compile/translate/routines.h"
#include "games/script/compile/translate/unread.h"

static const bytecode_function *bytecode_of(const frame *f) { return f->routine->source->code; }

static operand last_operand(frame *f) {
    return f->now->k ? bytecode_operand(f, f->now->c) : read_register(f, f->now->c);
}

static operand boolean_operand(const frame *f, bool truth) {
    return temporary(f, type_of_kinds(truth ? KIND_TRUE : KIND_FALSE), "");
}

static operand operate(frame *f) {
    const bytecode_instruction *now = f->now;
    operand left = read_register(f, now->b);
    if (now->op == OP_ADDI) return arithmetic(f, OP_ADD, left, integer_operand(f, now->signed_c));
    if (now->op == OP_SHRI) return arithmetic(f, OP_SHR, left, integer_operand(f, now->signed_c));
    if (now->op == OP_SHLI) return arithmetic(f, OP_SHL, integer_operand(f, now->signed_c), left);
    if (now->op <= OP_BXORK) return arithmetic(f, now->op - OP_ADDK + OP_ADD, left, bytecode_operand(f, now->c));
    /* The loader has rewritten `#x` as `true^x`. */
    if (now->op == OP_POW && left.type.kinds == KIND_TRUE) return length_of(f, peek_register(f, now->c));
    return arithmetic(f, now->op, left, read_register(f, now->c));
}

static operand logical_not(const frame *f, operand value) {
    unsigned kinds =
        (value.type.kinds & KIND_FALSY ? KIND_TRUE : 0) | (value.type.kinds & ~(unsigned)KIND_FALSY ? KIND_FALSE : 0);
    return temporary(f, type_of_kinds(kinds), code(f, "rt_boolean(%s)", has_kinds(f, value, KIND_FALSY)));
}

static operand concatenate(frame *f) {
    const char *parts = list_packed(f, list_of_registers(f, f->now->a, f->now->b), false);
    f->t->uses_memo = true;
    return temporary(f, type_of_kinds(KIND_TEXT),
                     code(f, is_unread(f) ? "m->host.join_unread(m, %s)" : "rt_work_out(m, RT_JOIN, %s)", parts));
}

static int listed_items(const frame *f) { return f->now->k ? 0 : f->now->c; }

/* The instructions that put one value in their first register. */
static operand evaluate(frame *f) {
    const bytecode_instruction *now = f->now;
    switch (now->op) {
    case OP_MOVE: return read_register(f, now->b);
    case OP_LOADI: return integer_operand(f, now->signed_bx);
    case OP_LOADF: return real_operand(f, now->signed_bx);
    case OP_LOADK: return bytecode_operand(f, now->bx);
    case OP_LOADKX: return bytecode_operand(f, now[1].ax);
    case OP_LOADFALSE: return boolean_operand(f, false);
    case OP_LOADTRUE: return boolean_operand(f, true);
    case OP_GETUPVAL: return read_upvalue(f, now->b);
    case OP_GETTABUP: return read_index(f, read_upvalue(f, now->b), bytecode_operand(f, now->c));
    case OP_GETTABLE: return read_index(f, peek_register(f, now->b), read_register(f, now->c));
    case OP_GETI: return read_index(f, peek_register(f, now->b), integer_operand(f, now->c));
    case OP_GETFIELD: return read_index(f, peek_register(f, now->b), bytecode_operand(f, now->c));
    case OP_UNM: return negated(f, read_register(f, now->b));
    case OP_BNOT: return arithmetic(f, OP_BXOR, read_register(f, now->b), integer_operand(f, -1));
    case OP_NOT: return logical_not(f, read_register(f, now->b));
    case OP_LEN: return length_of(f, peek_register(f, now->b));
    case OP_CONCAT: return concatenate(f);
    default: return operate(f);
    }
}

static void assign_index(frame *f) {
    const bytecode_instruction *now = f->now;
    operand value = last_operand(f);
    operand key = now->op == OP_SETTABLE ? read_register(f, now->b)
                  : now->op == OP_SETI   ? integer_operand(f, now->b)
                                         : bytecode_operand(f, now->b);
    operand table = now->op == OP_SETTABUP ? read_upvalue(f, now->a) : peek_register(f, now->a);
    write_index(f, table, key, value);
}

static void look_up_method(frame *f) {
    operand object = read_register(f, f->now->b), method = read_index(f, object, last_operand(f));
    write_register(f, f->now->a + 1, object);
    write_register(f, f->now->a, method);
}

/* The items of a constructor can be stored directly unless it has made some already, or has too many. */
static void set_list(frame *f, value_list open) {
    const bytecode_instruction *now = f->now, *made = now - 1;
    int done = now->c + (now->k ? now[1].ax * 256 : 0), fixed = now->b > 0 ? now->b : now[-1].a - now->a - 1;
    bool untouched = done == 0;
    for (; made->op != OP_NEWTABLE || made->a != now->a; made--)
        untouched &= (made->op != OP_SETI && made->op != OP_SETTABLE) || made->a != now->a;
    value_list values = list_joined(f, list_of_registers(f, now->a + 1, fixed), now->b > 0 ? no_values : open);
    write_items(f, peek_register(f, now->a), done + 1, values, untouched && !made->k && values.count <= made->c);
}

static const char *comparison(frame *f) {
    const bytecode_instruction *now = f->now;
    operand left = read_register(f, now->a);
    if (now->op == OP_EQK) return is_equal(f, left, bytecode_operand(f, now->b));
    operand right = now->op <= OP_LE ? read_register(f, now->b) : integer_operand(f, now->signed_b);
    if (now->op == OP_EQ || now->op == OP_EQI) return is_equal(f, left, right);
    if (now->op >= OP_GTI) return is_less(f, right, left, now->op == OP_GEI);
    return is_less(f, left, right, now->op == OP_LE || now->op == OP_LEI);
}

static void branch_on_comparison(frame *f) {
    const char *condition = comparison(f);
    if (!f->reachable) return;
    begin_branch(f, code(f, f->now->k ? "%s" : "!%s", condition));
    jump_to(f, flow_jump_target(bytecode_of(f), f->pc));
    end_branch(f);
}

/* Each side of a test of truth knows more of the value: that is what makes `count or 0` an integer. */
static void branch_on_truth(frame *f) {
    const bytecode_instruction *now = f->now;
    int tested = now->op == OP_TESTSET ? now->b : now->a;
    operand value = read_register(f, tested);
    unsigned jumping = now->k ? ~(unsigned)KIND_FALSY : KIND_FALSY;
    if (value.type.kinds & jumping) {
        type first = f->registers[now->a], before = f->registers[tested];
        begin_branch(f, has_kinds(f, value, jumping));
        if (now->op == OP_TESTSET) write_register(f, now->a, narrowed(f, value, jumping));
        narrow_register(f, tested, value, jumping);
        jump_to(f, flow_jump_target(bytecode_of(f), f->pc));
        end_branch(f);
        f->registers[now->a] = first;
        f->registers[tested] = before;
    }
    if (value.type.kinds & ~jumping)
        narrow_register(f, tested, value, ~jumping);
    else
        give_up(f, REASON_VALUE);
}

/* `count` is as an instruction gives it: one more than the number, or 0 for a list that ends with the open one. */
static value_list gather(frame *f, int first, int count, value_list open) {
    if (count > 0) return list_of_registers(f, first, count - 1);
    return list_joined(f, list_of_registers(f, first, f->now[-1].a - first), open);
}

static value_list scatter(frame *f, value_list values) {
    if (f->now->c == 0) return values;
    values = list_adjusted(f, values, f->now->c - 1);
    for (int i = 0; i < values.count; i++) write_register(f, f->now->a + i, values.items[i]);
    return no_values;
}

/* No path to here has run more instructions than lie before it, besides its loops. */
static void leave(frame *f, value_list results) {
    const char *filled = shape_fill(f, f->routine->results, results);
    if (f->routine->unbounded) emit(f, "if (RT_RARELY((m->fuel -= %d) < 0)) goto exhaust;", f->pc + 2);
    if (f->routine->recursive) emit(f, "m->depth -= %d;", routine_weight(f->routine));
    emit(f, "return %s;", filled);
    f->reachable = false;
}

static value_list call(frame *f, value_list open, int wanted) {
    operand callee = read_register(f, f->now->a);
    return call_value(f, callee, gather(f, f->now->a + 1, f->now->b, open), wanted);
}

static void close_upvalues(frame *f) {
    for (int r = f->now->a; r < bytecode_of(f)->register_count; r++) {
        if (!set_has(&f->boxed, r)) continue;
        f->boxed.bits[r >> 6] &= ~(UINT64_C(1) << (r & 63));
        f->registers[r] = (type){0};
    }
}

static void start_generic_loop(frame *f) {
    operand closing = read_register(f, f->now->a + 3);
    if (expect(f, &closing, KIND_FALSY)) jump_to(f, flow_jump_target(bytecode_of(f), f->pc));
}

/* `open` is the list that the last instruction left open. Gives the one that this leaves. */
static value_list translate_instruction(frame *f, value_list open) {
    const bytecode_instruction *now = f->now;
    switch (now->op) {
    case OP_LFALSESKIP: write_register(f, now->a, boolean_operand(f, false)); /* fall through */
    case OP_JMP: jump_to(f, flow_jump_target(bytecode_of(f), f->pc)); break;
    case OP_LOADNIL:
        for (int i = 0; i <= now->b; i++) write_register(f, now->a + i, nil_operand());
        break;
    case OP_SETUPVAL: write_upvalue(f, now->b, read_register(f, now->a)); break;
    case OP_SETTABUP ... OP_SETFIELD: assign_index(f); break;
    case OP_NEWTABLE:
        write_register(f, now->a, new_table(f, listed_items(f)));
        set_add(&f->fresh, now->a);
        break;
    case OP_SELF: look_up_method(f); break;
    case OP_SETLIST: set_list(f, open); break;
    case OP_CLOSURE: make_closure(f, now->a, f->routine->source->children[now->bx]); break;
    case OP_CLOSE: close_upvalues(f); break;
    case OP_TBC: give_up(f, REASON_CLOSE); break;
    case OP_EQ ... OP_GEI: branch_on_comparison(f); break;
    case OP_TEST:
    case OP_TESTSET: branch_on_truth(f); break;
    case OP_CALL: return scatter(f, call(f, open, now->c - 1));
    case OP_VARARG: return scatter(f, (value_list){.pack = "varargs", .rest = f->routine->varargs});
    case OP_TAILCALL: leave(f, call(f, open, ALL_RESULTS)); break;
    case OP_RETURN: leave(f, gather(f, now->a, now->b, open)); break;
    case OP_RETURN0:
    case OP_RETURN1: leave(f, list_of_registers(f, now->a, now->op == OP_RETURN1)); break;
    case OP_FORPREP: start_numeric_loop(f); break;
    case OP_FORLOOP: step_numeric_loop(f); break;
    case OP_TFORPREP: start_generic_loop(f); break;
    case OP_TFORCALL: step_generic_loop(f); break;
    case OP_MMBIN ... OP_MMBINK:
    case OP_TFORLOOP:
    case OP_VARARGPREP:
    case OP_EXTRAARG: break;
    default: write_register(f, now->a, evaluate(f));
    }
    return no_values;
}

static void arrive(frame *f) {
    flow_into(f, f->pc);
    const type *registers = f->routine->sites[f->pc].registers;
    f->reachable = registers != NULL;
    if (registers != NULL) memcpy(f->registers, registers, (size_t)bytecode_of(f)->register_count * sizeof(type));
    f->boxed = f->routine->flow.boxed[f->pc];
    f->fresh = (register_set){0};
    emit(f, "at%d:;", f->pc);
}

void translate_body(frame *f) {
    const bytecode_function *bytecode = bytecode_of(f);
    infer_spend(f->in, (size_t)bytecode->instruction_count * (size_t)(INSTRUCTION_WORK + bytecode->register_count));
    value_list open = no_values;
    for (f->pc = 0; f->pc < bytecode->instruction_count; f->pc++) {
        f->now = &bytecode->instructions[f->pc];
        f->t->line = f->now->line;
        if (f->routine->flow.is_target[f->pc]) arrive(f);
        if (f->reachable) open = translate_instruction(f, open);
        if (f->now->op >= OP_EQ && f->now->op <= OP_TESTSET) f->pc++; /* its jump is done */
    }
}
