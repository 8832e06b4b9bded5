#include "games/script/compile/translate/arithmetic.h"

static const type any_integer = {.kinds = KIND_INTEGER, .wide = true};

operand number_by_case(const frame *f, const char *is_integer, const char *integer, const char *real) {
    if (real == NULL) return temporary(f, any_integer, integer);
    if (integer == NULL) return temporary(f, type_of_kinds(KIND_REAL), real);
    return temporary(
        f, type_of_kinds(KIND_NUMBER),
        code(f, "%s ? (rt_mixed){rt_wide(m, %s), 0} : (rt_mixed){RT_REAL, %s}", is_integer, integer, real));
}

/* The C compiler is told that signed integers wrap. */
static const char *on_integers(const frame *f, bytecode_op op, const char *a, const char *b) {
    switch (op) {
    case OP_ADD: return code(f, "%s + %s", a, b);
    case OP_SUB: return code(f, "%s - %s", a, b);
    case OP_MUL: return code(f, "%s * %s", a, b);
    case OP_MOD: return code(f, "rt_modulo(%s, %s)", a, b);
    case OP_IDIV: return code(f, "rt_floor_divide(%s, %s)", a, b);
    case OP_BAND: return code(f, "%s & %s", a, b);
    case OP_BOR: return code(f, "%s | %s", a, b);
    case OP_BXOR: return code(f, "%s ^ %s", a, b);
    case OP_SHL: return code(f, "rt_shift_left(%s, %s)", a, b);
    default: return code(f, "rt_shift_left(%s, -%s)", a, b);
    }
}

/* Powers go through the host, since the C compiler would round a constant one in its own way. */
static const char *on_reals(const frame *f, bytecode_op op, const char *a, const char *b) {
    switch (op) {
    case OP_ADD: return code(f, "%s + %s", a, b);
    case OP_SUB: return code(f, "%s - %s", a, b);
    case OP_MUL: return code(f, "%s * %s", a, b);
    case OP_DIV: return code(f, "%s / %s", a, b);
    case OP_IDIV: return code(f, "rt_floor(%s / %s)", a, b);
    case OP_MOD: return code(f, "m->host.real_function(m, RT_REAL_MODULO, %s, %s)", a, b);
    default: return code(f, "(%s == 2 ? %s * %s : m->host.real_function(m, RT_POWER, %s, %s))", b, a, a, a, b);
    }
}

static const char *both_integers(const frame *f, operand a, operand b) {
    return code(f, "(%s && %s)", has_kinds(f, a, KIND_INTEGER), has_kinds(f, b, KIND_INTEGER));
}

operand arithmetic(frame *f, bytecode_op op, operand a, operand b) {
    bool bitwise = op >= OP_BAND;
    if (bitwise && (!expect_whole(f, &a) || !expect_whole(f, &b))) return nil_operand();
    if (!expect(f, &a, KIND_NUMBER) || !expect(f, &b, KIND_NUMBER)) return nil_operand();
    bool divides = op == OP_DIV || op == OP_POW;
    const char *is_integer = both_integers(f, a, b), *integer = NULL, *real = NULL;
    if (!divides && a.type.kinds & b.type.kinds & KIND_INTEGER) {
        const char *right = held_as(f, b, AS_INTEGER);
        if (op == OP_MOD || op == OP_IDIV) guard(f, code(f, "!%s || %s != 0", is_integer, right));
        integer = on_integers(f, op, held_as(f, a, AS_INTEGER), right);
    }
    if (divides || (a.type.kinds | b.type.kinds) & KIND_REAL) {
        expect_real(f, &a);
        expect_real(f, &b);
        real = on_reals(f, op, a.code, b.code);
    }
    return number_by_case(f, is_integer, integer, real);
}

operand negated(frame *f, operand a) {
    if (!expect(f, &a, KIND_NUMBER)) return nil_operand();
    return number_by_case(f, has_kinds(f, a, KIND_INTEGER),
                          a.type.kinds & KIND_INTEGER ? code(f, "-%s", held_as(f, a, AS_INTEGER)) : NULL,
                          a.type.kinds & KIND_REAL ? code(f, "-%s", held_as(f, a, AS_REAL)) : NULL);
}

static const char *compare_numbers(frame *f, operand a, operand b, const char *sign) {
    unsigned either = a.type.kinds | b.type.kinds;
    if (either != KIND_NUMBER) return code(f, "(%s %s %s)", a.code, sign, b.code);
    const char *is_integer = both_integers(f, a, b), *integers = "0";
    const char *alike = code(f, "%s == %s", has_kinds(f, a, KIND_REAL), has_kinds(f, b, KIND_REAL));
    if (a.type.kinds & b.type.kinds & KIND_INTEGER)
        integers = code(f, "%s %s %s", held_as(f, a, AS_INTEGER), sign, held_as(f, b, AS_INTEGER));
    expect_real(f, &a);
    expect_real(f, &b);
    guard(f, code(f, "%s || rt_comparable(%s, %s)", alike, a.code, b.code));
    return code(f, "(%s ? %s : %s %s %s)", is_integer, integers, a.code, sign, b.code);
}

const char *is_less(frame *f, operand a, operand b, bool or_equal) {
    unsigned shared = a.type.kinds & b.type.kinds;
    if (shared & KIND_TEXT) {
        const char *by_host = code(f, "rt_less(m, %s, %s, %d)", as_word(f, a), as_word(f, b), or_equal);
        if (!(shared & KIND_INTEGER)) return by_host;
        return code(f, "(%s ? %s %s %s : %s)", both_integers(f, a, b), held_as(f, a, AS_INTEGER), or_equal ? "<=" : "<",
                    held_as(f, b, AS_INTEGER), by_host);
    }
    if (!expect(f, &a, KIND_NUMBER) || !expect(f, &b, KIND_NUMBER)) return "0";
    return compare_numbers(f, a, b, or_equal ? "<=" : "<");
}

const char *is_equal(const frame *f, operand a, operand b) {
    unsigned left = a.type.kinds, right = b.type.kinds;
    bool numbers = left & KIND_NUMBER && right & KIND_NUMBER;
    if (left & right & KIND_TABLE) note_exposed(f, a.type), note_exposed(f, b.type);
    if (!numbers && !(left & right)) return "0";
    if (!numbers && (left | right) & KIND_REAL) {
        const char *neither = code(f, "!%s && !%s", has_kinds(f, a, KIND_REAL), has_kinds(f, b, KIND_REAL));
        return code(f, "(%s && %s.word == %s.word)", neither, held_as(f, a, AS_MIXED), held_as(f, b, AS_MIXED));
    }
    if (left == right && (left == KIND_INTEGER || left == KIND_REAL)) return code(f, "(%s == %s)", a.code, b.code);
    if ((left | right) & KIND_REAL)
        return code(f, "rt_mixed_equal(m, %s, %s)", held_as(f, a, AS_MIXED), held_as(f, b, AS_MIXED));
    return code(f, "(%s == %s)", as_word(f, a), as_word(f, b));
}
