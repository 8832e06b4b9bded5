#include "games/script/compile/infer/flow.h"

enum { READS_A = 1, READS_B = 2, READS_C = 4, READS_C_UNLESS_K = 8, WRITES_A = 16, MOST_ROUNDS = 100 };

static unsigned plain_effects(bytecode_op op) {
    if (op >= OP_ADDI && op <= OP_SHLI) return READS_B | WRITES_A;
    if (op >= OP_ADD && op <= OP_SHR) return READS_B | READS_C | WRITES_A;
    if (op >= OP_UNM && op <= OP_LEN) return READS_B | WRITES_A;
    if (op >= OP_LOADI && op <= OP_GETUPVAL) return WRITES_A;
    if (op >= OP_EQ && op <= OP_LE) return READS_A | READS_B;
    if (op >= OP_EQK && op <= OP_TEST) return READS_A;
    switch (op) {
    case OP_MOVE:
    case OP_GETI:
    case OP_GETFIELD:
    case OP_TESTSET: return READS_B | WRITES_A;
    case OP_GETTABUP:
    case OP_NEWTABLE:
    case OP_CONCAT:
    case OP_CLOSURE: return WRITES_A;
    case OP_SETUPVAL:
    case OP_RETURN1:
    case OP_TBC: return READS_A;
    case OP_GETTABLE: return READS_B | READS_C | WRITES_A;
    case OP_SETTABUP: return READS_C_UNLESS_K;
    case OP_SETTABLE: return READS_A | READS_B | READS_C_UNLESS_K;
    case OP_SETI:
    case OP_SETFIELD: return READS_A | READS_C_UNLESS_K;
    case OP_SELF: return READS_B | READS_C_UNLESS_K | WRITES_A;
    default: return 0;
    }
}

static void add_range(register_set *set, int first, int count) {
    for (int i = 0; i < count; i++) set_add(set, first + i);
}

static void add_captured(const bytecode_function *child, register_set *set, int except) {
    for (int i = 0; i < child->upvalue_count; i++)
        if (child->upvalues[i].in_register && child->upvalues[i].index != except)
            set_add(set, child->upvalues[i].index);
}

void flow_effects(const bytecode_function *code, int pc, register_set *reads, register_set *writes) {
    const bytecode_instruction *now = &code->instructions[pc];
    unsigned plain = plain_effects(now->op);
    int a = now->a, below_open = pc > 0 ? now[-1].a - a : 0; /* an open list starts where the last instruction put it */
    *reads = *writes = (register_set){0};
    if (plain & READS_A) set_add(reads, a);
    if (plain & READS_B) set_add(reads, now->b);
    if (plain & READS_C || (plain & READS_C_UNLESS_K && !now->k)) set_add(reads, now->c);
    if (plain & WRITES_A) set_add(writes, a);
    switch (now->op) {
    case OP_LOADNIL: add_range(writes, a, now->b + 1); break;
    case OP_SELF: set_add(writes, a + 1); break;
    case OP_CONCAT: add_range(reads, a, now->b); break;
    case OP_CALL: add_range(writes, a, now->c - 1); /* fall through */
    case OP_TAILCALL: add_range(reads, a, now->b > 0 ? now->b : below_open); break;
    case OP_RETURN: add_range(reads, a, now->b > 0 ? now->b - 1 : below_open); break;
    case OP_SETLIST: add_range(reads, a, now->b > 0 ? now->b + 1 : below_open); break;
    case OP_VARARG: add_range(writes, a, now->c - 1); break;
    case OP_FORLOOP:
    case OP_FORPREP: add_range(reads, a, 3), set_add(writes, a + 3); break;
    case OP_TFORPREP: add_range(reads, a, 4); break;
    case OP_TFORCALL: add_range(reads, a, 3), add_range(writes, a + 4, now->c); break;
    case OP_CLOSURE: add_captured(&code->children[now->bx], reads, a); break;
    default: break;
    }
}

static bool is_test(bytecode_op op) { return op >= OP_EQ && op <= OP_TESTSET; }

int flow_jump_target(const bytecode_function *code, int pc) {
    const bytecode_instruction *now = &code->instructions[pc];
    if (is_test(now->op)) return pc + 2 + now[1].jump;
    switch (now->op) {
    case OP_JMP: return pc + 1 + now->jump;
    case OP_LFALSESKIP: return pc + 2;
    case OP_FORLOOP: return pc + 1 - now->bx;
    case OP_FORPREP: return pc + 2 + now->bx;
    case OP_TFORPREP: return pc + 1 + now->bx;
    case OP_TFORCALL: return pc + 2 - now[1].bx;
    default: return -1;
    }
}

int flow_next_in_line(const bytecode_function *code, int pc) {
    bytecode_op op = code->instructions[pc].op;
    if (is_test(op) || op == OP_TFORCALL) return pc + 2;
    bool leaves = op == OP_JMP || op == OP_LFALSESKIP || op == OP_TFORPREP || (op >= OP_TAILCALL && op <= OP_RETURN1);
    return leaves ? -1 : pc + 1;
}

static register_set common(register_set a, register_set b) { return set_without(a, set_without(a, b)); }

static bool spread_live(const bytecode_function *code, flow *found) {
    bool changed = false;
    for (int pc = code->instruction_count - 1; pc >= 0; pc--) {
        register_set reads, writes;
        flow_effects(code, pc, &reads, &writes);
        int target = flow_jump_target(code, pc), next = flow_next_in_line(code, pc);
        bool writes_on_jump_only = code->instructions[pc].op == OP_TESTSET;
        if (target >= 0) set_add_all(&reads, set_without(found->live[target], writes));
        if (next >= 0)
            set_add_all(&reads, writes_on_jump_only ? found->live[next] : set_without(found->live[next], writes));
        changed |= set_add_all(&found->live[pc], reads);
    }
    return changed;
}

/* For now `boxed` holds every register that a closure may have captured. */
static bool spread_captured(const bytecode_function *code, flow *found) {
    bool changed = false;
    for (int pc = 0; pc < code->instruction_count; pc++) {
        const bytecode_instruction *now = &code->instructions[pc];
        register_set after = found->boxed[pc], closed = {0};
        if (now->op == OP_CLOSURE) add_captured(&code->children[now->bx], &after, -1);
        if (now->op == OP_CLOSE) add_range(&closed, now->a, 256 - now->a);
        after = set_without(after, closed);
        int target = flow_jump_target(code, pc), next = flow_next_in_line(code, pc);
        if (target >= 0) changed |= set_add_all(&found->boxed[target], after);
        if (next >= 0) changed |= set_add_all(&found->boxed[next], after);
    }
    return changed;
}

static bool assigns_upvalue(const bytecode_function *code, int upvalue) {
    for (int pc = 0; pc < code->instruction_count; pc++)
        if (code->instructions[pc].op == OP_SETUPVAL && code->instructions[pc].b == upvalue) return true;
    for (const bytecode_function *child = code->children; child < code->children + code->child_count; child++)
        for (int i = 0; i < child->upvalue_count; i++)
            if (!child->upvalues[i].in_register && child->upvalues[i].index == upvalue && assigns_upvalue(child, i))
                return true;
    return false;
}

static void find_shared(const bytecode_function *code, flow *found) {
    for (int pc = 0; pc < code->instruction_count; pc++) {
        register_set reads, writes;
        flow_effects(code, pc, &reads, &writes);
        set_add_all(&found->shared, common(writes, found->boxed[pc]));
    }
    for (const bytecode_function *child = code->children; child < code->children + code->child_count; child++)
        for (int i = 0; i < child->upvalue_count; i++)
            if (child->upvalues[i].in_register && assigns_upvalue(child, i))
                set_add(&found->shared, child->upvalues[i].index);
    for (int pc = 0; pc < code->instruction_count; pc++) found->boxed[pc] = common(found->boxed[pc], found->shared);
}

flow flow_of(inference *in, const bytecode_function *code) {
    size_t count = (size_t)code->instruction_count + 1;
    flow found = {.is_target = infer_alloc(in, in->arena, count, sizeof(bool)),
                  .live = infer_alloc(in, in->arena, count, sizeof(register_set)),
                  .boxed = infer_alloc(in, in->arena, count, sizeof(register_set))};
    for (int pc = 0; pc < code->instruction_count; pc++)
        if (flow_jump_target(code, pc) >= 0) found.is_target[flow_jump_target(code, pc)] = true;
    for (int round = 0; spread_live(code, &found) || (code->child_count > 0 && spread_captured(code, &found)); round++)
        if (round == MOST_ROUNDS) infer_refuse(in, "a function's jumps are too tangled");
    find_shared(code, &found);
    return found;
}
