/* One pass over each function notes what its registers were last loaded with. It ignores jumps, which is enough: Lua
 * loads a table or a key just before the instruction that uses it. */
#include "games/script/load/usage.h"

#include <string.h>

#include "games/script/compile/read/bytecode.h"

enum { MOST_REGISTERS = 256, LONGEST_NAME = 200 };

typedef struct {
    enum { HOLDS_UNKNOWN, HOLDS_GLOBALS, HOLDS_GLOBAL, HOLDS_TEXT, HOLDS_NIL_OR_FALSE } kind;
    const char *text; /* the global's name, or the text */
} content;

typedef struct {
    ek_arena *arena, *scratch;
    ek_bytes uses;
    bool returns_nil_first;
    const bytecode_function *function;
    const bool *is_jump_target;
    content registers[MOST_REGISTERS];
} reader;

static content constant(const reader *read, int index) {
    const bytecode_constant *value = &read->function->constants[index];
    bool is_name = value->kind == BYTECODE_TEXT && value->length <= LONGEST_NAME;
    return is_name ? (content){HOLDS_TEXT, value->text} : (content){0};
}

static content upvalue(const reader *read, int index) {
    return (content){.kind = strcmp(read->function->upvalues[index].name, "_ENV") == 0 ? HOLDS_GLOBALS : HOLDS_UNKNOWN};
}

/* A function's last instruction is a return, so a read always has one after it. */
static bool is_tested(const bytecode_instruction *load) {
    const bytecode_instruction *next = load + 1;
    switch (next->op) {
    case OP_TEST:
    case OP_EQK:
    case OP_EQI: return next->a == load->a;
    case OP_TESTSET:
    case OP_NOT: return next->b == load->a;
    default: return false;
    }
}

/* Whether the instruction calls or writes its register A, or may. */
static bool has_register(const bytecode_instruction *at) {
    bool compares = at->op >= OP_JMP && at->op <= OP_TEST, follows_up = at->op >= OP_MMBIN && at->op <= OP_MMBINK;
    return !compares && !follows_up && at->op != OP_EXTRAARG;
}

/* The text in a call such as choose("hare", ...), which starts with this instruction. */
static const char *first_argument(const reader *read, const bytecode_instruction *load) {
    const bytecode_instruction *at = load + 1, *end = read->function->instructions + read->function->instruction_count;
    if (at->op != OP_LOADK || at->a != load->a + 1) return NULL;
    const char *text = constant(read, at->bx).text;
    for (at++; at < end && (at->a > load->a + 1 || !has_register(at)); at++) continue;
    bool is_call = at < end && (at->op == OP_CALL || at->op == OP_TAILCALL) && at->a == load->a;
    return is_call && text != NULL ? ek_arena_text(read->arena, text) : NULL;
}

static void add_use(reader *read, content table, content key, script_use_kind kind, const bytecode_instruction *at) {
    if (key.kind != HOLDS_TEXT) return;
    script_use use = {.name = ek_arena_text(read->arena, key.text), .kind = kind, .line = at->line};
    if (table.kind != HOLDS_GLOBALS)
        use.owner = table.kind == HOLDS_GLOBAL ? ek_arena_text(read->arena, table.text) : "";
    if (use.owner == NULL && kind == SCRIPT_USE_READ) use.first_argument = first_argument(read, at);
    ek_bytes_add(&read->uses, &use, sizeof use);
}

static content read_field(reader *read, const bytecode_instruction *load, content table, content key) {
    add_use(read, table, key, is_tested(load) ? SCRIPT_USE_TEST : SCRIPT_USE_READ, load);
    if (table.kind != HOLDS_GLOBALS || key.kind != HOLDS_TEXT) return (content){0};
    return (content){strcmp(key.text, "_G") == 0 ? HOLDS_GLOBALS : HOLDS_GLOBAL, key.text};
}

/* What the instruction at `place` puts in its register A. */
static content load(reader *read, int place) {
    const bytecode_instruction *at = &read->function->instructions[place];
    const content *registers = read->registers;
    switch (at->op) {
    case OP_MOVE: return registers[at->b].kind == HOLDS_NIL_OR_FALSE ? (content){0} : registers[at->b];
    case OP_LOADK: return constant(read, at->bx);
    case OP_GETUPVAL: return upvalue(read, at->b);
    case OP_GETTABUP: return read_field(read, at, upvalue(read, at->b), constant(read, at->c));
    case OP_GETFIELD: return read_field(read, at, registers[at->b], constant(read, at->c));
    case OP_GETTABLE: return read_field(read, at, registers[at->b], registers[at->c]);
    case OP_LOADNIL:
    case OP_LOADFALSE: /* unless it ends an expression such as `won and side or nil` */
        return (content){.kind = read->is_jump_target[place + 1] ? HOLDS_UNKNOWN : HOLDS_NIL_OR_FALSE};
    default: return (content){0};
    }
}

static void follow(reader *read, int place) {
    const bytecode_instruction *at = &read->function->instructions[place];
    content *registers = read->registers;
    switch (at->op) {
    case OP_SETTABUP: add_use(read, upvalue(read, at->a), constant(read, at->b), SCRIPT_USE_WRITE, at); break;
    case OP_SETFIELD: add_use(read, registers[at->a], constant(read, at->b), SCRIPT_USE_WRITE, at); break;
    case OP_SETTABLE: add_use(read, registers[at->a], registers[at->b], SCRIPT_USE_WRITE, at); break;
    case OP_RETURN:
        read->returns_nil_first |= (at->b == 0 || at->b > 2) && registers[at->a].kind == HOLDS_NIL_OR_FALSE;
        break;
    case OP_JMP:
    case OP_EXTRAARG:
    case OP_SETI:
    case OP_TEST: break;
    default: registers[at->a] = load(read, place);
    }
}

static void read_function(reader *read, const bytecode_function *function) {
    bool *is_jump_target = ek_arena_alloc(read->scratch, (size_t)function->instruction_count + 1, sizeof(bool));
    if (is_jump_target == NULL) return;
    for (int place = 0; place < function->instruction_count; place++)
        if (function->instructions[place].op == OP_JMP)
            is_jump_target[place + 1 + function->instructions[place].jump] = true;
    read->function = function;
    read->is_jump_target = is_jump_target;
    memset(read->registers, 0, sizeof read->registers);
    for (int place = 0; place < function->instruction_count; place++) follow(read, place);
    for (int child = 0; child < function->child_count; child++) read_function(read, &function->children[child]);
}

void script_read_usage(const ek_bytes *dump, ek_arena *arena, script_usage *usage) {
    ek_arena scratch = {0};
    reader read = {.arena = arena, .scratch = &scratch};
    const bytecode_function *top_level = bytecode_read(dump->data, dump->size, &scratch);
    if (top_level != NULL) read_function(&read, top_level);
    script_use *uses = ek_arena_alloc(arena, read.uses.size / sizeof *uses + 1, sizeof *uses);
    arena->failed |= top_level == NULL || scratch.failed || read.uses.failed;
    *usage = (script_usage){.uses = uses, .returns_nil_first = read.returns_nil_first};
    if (!arena->failed && read.uses.size > 0) {
        memcpy(uses, read.uses.data, read.uses.size);
        usage->count = read.uses.size / sizeof *uses;
    }
    ek_bytes_free(&read.uses);
    ek_arena_free(&scratch);
}

static bool has_owner(const script_use *use, const char *owner) {
    if (owner == NULL || use->owner == NULL) return owner == use->owner;
    return *owner == '\0' || strcmp(use->owner, owner) == 0;
}

int script_find_use(const script_usage *usage, const char *owner, const char *name, script_use_kind kind) {
    for (const script_use *use = usage->uses; use < usage->uses + usage->count; use++)
        if (use->kind == kind && strcmp(use->name, name) == 0 && has_owner(use, owner)) return use->line;
    return 0;
}
