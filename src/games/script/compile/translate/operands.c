#include "games/script/compile/translate/operands.h"

#include "games/script/compile/runtime/abi.h"

representation representation_of(type value) {
    if (value.kinds == KIND_INTEGER) return AS_INTEGER;
    if (value.kinds == KIND_REAL) return AS_REAL;
    return value.kinds & KIND_REAL ? AS_MIXED : AS_WORD;
}

const char *c_type(representation held) {
    static const char *const names[] = {"rt_integer", "double", "rt_word", "rt_mixed", "rt_word *"};
    return names[held];
}

const char *variable_name(const frame *f, representation held, int r) { return code(f, "%c%d", "ifwxc"[held], r); }

bool needs_variable(type value) {
    unsigned kinds = value.kinds;
    return value.constant == NULL && kinds != 0 && kinds != KIND_NIL && kinds != KIND_FALSE && kinds != KIND_TRUE;
}

static const char *constant_code(const frame *f, frozen_value *value) {
    translator *t = f->t;
    if (value->literal) return text_code(f, value->text);
    if (t->out == NULL) return "";
    if (value->place == 0) {
        if (t->constant_count == RT_MOST_CONSTANTS) infer_refuse(f->in, "it reads too many top-level values");
        t->constants[t->constant_count] = value;
        value->place = ++t->constant_count;
    }
    const char *cast = value->kind == KIND_INTEGER ? "(rt_integer)"
                       : value->kind == KIND_REAL  ? "rt_real_from_bits"
                                                   : "(rt_word)";
    return code(f, "%s(m->constants[%d])", cast, value->place - 1);
}

/* For a type that needs no variable. */
static operand only_value(const frame *f, type value) {
    if (value.constant != NULL) return (operand){.type = value, .code = constant_code(f, value.constant)};
    const char *word = value.kinds == KIND_TRUE ? "2ULL" : value.kinds == KIND_FALSE ? "1ULL" : "0ULL";
    return (operand){.type = value, .code = word};
}

operand nil_operand(void) { return (operand){.type = type_of_kinds(KIND_NIL), .code = "0ULL"}; }

operand integer_operand(const frame *f, int64_t integer) {
    bool small = integer > INT32_MIN && integer < INT32_MAX;
    return (operand){.type = {.kinds = KIND_INTEGER, .wide = !small},
                     .code = small ? code(f, "(%lldLL)", (long long)integer)
                                   : code(f, "(rt_integer)%lluULL", (unsigned long long)integer)};
}

operand real_operand(const frame *f, double real) {
    return (operand){.type = type_of_kinds(KIND_REAL),
                     .code = code(f, "rt_real_from_bits(0x%llxULL)", rt_bits_of_real(real))};
}

operand constant_operand(const frame *f, frozen_value *value) { return only_value(f, type_of_constant(f->in, value)); }

operand bytecode_operand(const frame *f, int constant) {
    const frozen_function *source = f->routine->source;
    const bytecode_constant *value = &source->code->constants[constant];
    switch (value->kind) {
    case BYTECODE_FALSE: return only_value(f, type_of_kinds(KIND_FALSE));
    case BYTECODE_TRUE: return only_value(f, type_of_kinds(KIND_TRUE));
    case BYTECODE_INTEGER: return integer_operand(f, value->integer);
    case BYTECODE_REAL: return real_operand(f, value->real);
    case BYTECODE_TEXT: return constant_operand(f, &source->texts[constant]->literal);
    default: return nil_operand();
    }
}

operand temporary(const frame *f, type value, const char *expression) {
    if (!needs_variable(value)) return only_value(f, value);
    const char *name = code(f, "t%d", f->t->temporary_count++);
    emit(f, "%s %s = %s;", c_type(representation_of(value)), name, expression);
    return (operand){.type = value, .code = name};
}

operand from_word(const frame *f, type value, const char *word) {
    static const char *const readers[] = {"rt_integer_of", "rt_real_of", "", "rt_mixed_of"};
    value.wide = false;
    return temporary(f, value, code(f, "%s(%s)", readers[representation_of(value)], word));
}

static const char *word_of_integer(const frame *f, operand value) {
    return code(f, value.type.wide ? "rt_wide(m, %s)" : "rt_small(%s)", value.code);
}

const char *held_as(const frame *f, operand value, representation held) {
    representation from = representation_of(value.type);
    if (from == held) return value.code;
    if (held == AS_INTEGER)
        return code(f, from == AS_MIXED ? "rt_integer_of(%s.word)" : "rt_integer_of(%s)", value.code);
    if (held == AS_REAL) return code(f, "%s.real", value.code);
    if (from == AS_MIXED) return code(f, "rt_box_mixed(m, %s)", value.code);
    if (from == AS_REAL)
        return code(f, held == AS_WORD ? "rt_box_real(m, %s)" : "((rt_mixed){RT_REAL, %s})", value.code);
    const char *word = from == AS_INTEGER ? word_of_integer(f, value) : value.code;
    return held == AS_WORD ? word : code(f, "((rt_mixed){%s, 0})", word);
}

operand narrowed(const frame *f, operand value, unsigned kinds) {
    type part = type_narrowed(value.type, kinds);
    if (part.kinds == value.type.kinds) return value;
    if (!needs_variable(part)) return only_value(f, part);
    part.wide = false;
    bool loses_real = representation_of(value.type) == AS_MIXED && representation_of(part) == AS_WORD;
    return (operand){.type = part,
                     .code = loses_real ? code(f, "%s.word", value.code) : held_as(f, value, representation_of(part))};
}

static const char *word_has_kinds(const frame *f, const char *word, unsigned kinds) {
    static const struct {
        unsigned kinds;
        const char *before, *after;
    } tests[] = {{KIND_FALSY, "", " <= RT_FALSE"},
                 {KIND_NIL, "", " == RT_NIL"},
                 {KIND_FALSE, "", " == RT_FALSE"},
                 {KIND_TRUE, "", " == RT_TRUE"},
                 {KIND_INTEGER, "rt_is_integer(", ")"},
                 {KIND_REAL, "", " == RT_REAL"},
                 {KIND_TEXT, "rt_has_tag(", ", RT_TEXT)"},
                 {KIND_TABLE, "rt_has_tag(", ", RT_TABLE)"},
                 {KIND_FUNCTION, "rt_has_tag(", ", RT_FUNCTION)"}};
    const char *all = NULL;
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        if ((kinds & tests[i].kinds) != tests[i].kinds) continue;
        kinds &= ~tests[i].kinds;
        const char *test = code(f, "%s%s%s", tests[i].before, word, tests[i].after);
        all = all == NULL ? test : code(f, "%s || %s", all, test);
    }
    return all;
}

const char *has_kinds(const frame *f, operand value, unsigned kinds) {
    unsigned wanted = value.type.kinds & kinds, others = value.type.kinds & ~kinds;
    if (wanted == 0 || others == 0) return wanted != 0 ? "1" : "0";
    const char *word = representation_of(value.type) == AS_MIXED ? code(f, "%s.word", value.code) : value.code;
    bool by_others = (others & ~(unsigned)KIND_FALSY) == 0 ||
                     ((wanted & ~(unsigned)KIND_FALSY) != 0 && __builtin_popcount(others) < __builtin_popcount(wanted));
    return code(f, by_others ? "!(%s)" : "(%s)", word_has_kinds(f, word, by_others ? others : wanted));
}

bool expect(frame *f, operand *value, unsigned kinds) {
    if (!(value->type.kinds & kinds)) give_up(f, REASON_KIND);
    if (!f->reachable) return false;
    if (!(value->type.kinds & ~kinds)) return true;
    guard(f, has_kinds(f, *value, kinds));
    if (value->origin > 0 && f->open_branches == 0) narrow_register(f, value->origin - 1, *value, kinds);
    *value = narrowed(f, *value, kinds);
    return true;
}

bool expect_whole(frame *f, operand *value) {
    if (!expect(f, value, KIND_NUMBER) || value->type.kinds == KIND_INTEGER) return f->reachable;
    const char *real = held_as(f, *value, AS_REAL), *is_integer = has_kinds(f, *value, KIND_INTEGER);
    const char *integer = value->type.kinds & KIND_INTEGER ? held_as(f, *value, AS_INTEGER) : "0";
    guard(f, code(f, "%s || rt_is_whole(%s)", is_integer, real));
    *value = temporary(f, (type){.kinds = KIND_INTEGER, .wide = true},
                       code(f, "%s ? %s : (rt_integer)%s", is_integer, integer, real));
    return true;
}

bool expect_real(frame *f, operand *value) {
    if (!expect(f, value, KIND_NUMBER)) return false;
    const char *reader = value->type.kinds == KIND_NUMBER ? "rt_mixed_real" : "(double)";
    *value = (operand){.type = type_of_kinds(KIND_REAL), .code = code(f, "%s(%s)", reader, value->code)};
    return true;
}

const char *table_code(const frame *f, operand table) { return code(f, "rt_table_of(%s)", table.code); }

operand peek_register(frame *f, int r) {
    if (set_has(&f->boxed, r)) return from_word(f, f->routine->cells[r], code(f, "*c%d", r));
    type held = f->registers[r];
    if (!needs_variable(held)) return only_value(f, held);
    set_add(&f->used[representation_of(held)], r);
    return (operand){held, variable_name(f, representation_of(held), r), r + 1, set_has(&f->fresh, r)};
}

static void forget_fresh(frame *f, int r) { f->fresh.bits[r >> 6] &= ~(UINT64_C(1) << (r & 63)); }

operand read_register(frame *f, int r) {
    operand value = peek_register(f, r);
    value.unique = value.unique && dies_here(f, r);
    forget_fresh(f, r);
    return value;
}

static void assign(frame *f, int r, type held, operand value) {
    if (!needs_variable(held)) return;
    representation as = representation_of(held);
    set_add(&f->used[as], r);
    emit(f, "%s = %s;", variable_name(f, as, r), held_as(f, value, as));
}

void write_register(frame *f, int r, operand value) {
    if (value.type.kinds == 0) give_up(f, REASON_VALUE);
    if (!f->reachable) return;
    forget_fresh(f, r);
    if (set_has(&f->boxed, r)) {
        type_join(f->in, &f->routine->cells[r], value.type);
        emit(f, "*c%d = %s;", r, as_word(f, value));
        return;
    }
    assign(f, r, value.type, value);
    f->registers[r] = value.type;
}

void narrow_register(frame *f, int r, operand value, unsigned kinds) {
    if (set_has(&f->boxed, r) || !(value.type.kinds & ~kinds)) return;
    operand part = narrowed(f, value, kinds);
    if (representation_of(part.type) != representation_of(value.type)) write_register(f, r, part);
    f->registers[r] = part.type;
}

static void make_cell(frame *f, int r) {
    operand value = peek_register(f, r);
    forget_fresh(f, r);
    type_join(f->in, &f->routine->cells[r], value.type);
    set_add(&f->used[AS_CELL], r);
    emit(f, "c%d = rt_new_cell(m, %s);", r, as_word(f, value));
}

void box_register(frame *f, int r) {
    if (!set_has(&f->boxed, r)) make_cell(f, r);
    set_add(&f->boxed, r);
}

void flow_into(frame *f, int target) {
    if (!f->reachable) return;
    const flow *facts = &f->routine->flow;
    int count = f->routine->source->code->register_count;
    site *there = &f->routine->sites[target];
    if (there->registers == NULL) {
        there->registers = infer_alloc(f->in, f->in->arena, (size_t)count, sizeof(type));
        f->in->changes++;
    }
    for (int r = 0; r < count; r++) {
        if (set_has(&facts->boxed[target], r)) {
            if (!set_has(&f->boxed, r)) make_cell(f, r);
        } else if (set_has(&facts->live[target], r)) {
            type held = f->registers[r], *wanted = &there->registers[r];
            type_join(f->in, wanted, held);
            if (held.kinds != 0 && (!needs_variable(held) || representation_of(held) != representation_of(*wanted)))
                assign(f, r, *wanted, peek_register(f, r));
        }
    }
}

/* A jump back pays for all that lies between, which is at least what has run. */
void jump_to(frame *f, int target) {
    if (f->reachable && target <= f->pc) {
        infer_set(f->in, &f->routine->unbounded);
        emit(f, "if (RT_RARELY((m->fuel -= %d) < 0)) goto exhaust;", f->pc + 2 - target);
    }
    flow_into(f, target);
    emit(f, "goto at%d;", target);
    f->reachable = false;
}
