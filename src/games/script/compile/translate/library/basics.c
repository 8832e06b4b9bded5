#include "games/script/compile/translate/library/basics.h"

#include "games/script/compile/runtime/abi.h"
#include "games/script/compile/translate/arithmetic.h"
#include "games/script/compile/translate/unread.h"

static value_list call_assert(frame *f, const library_call *call) {
    operand checked = list_at(f, call->arguments, 0);
    if (!expect(f, &checked, ~(unsigned)KIND_FALSY)) return no_values;
    return list_joined(f, list_of_one(f, checked), list_from(f, call->arguments, 1));
}

static value_list call_iterator(frame *f, const library_call *call) {
    value_list loop = list_new(f, 3);
    if (!table_argument(f, call, 0, &loop.items[1])) return no_values;
    if (call->function == BUILTIN_IPAIRS) {
        loop.items[0] = constant_operand(f, &f->in->world->ipairs_step);
        loop.items[2] = integer_operand(f, 0);
    } else {
        loop.items[0] =
            temporary(f, type_of_function(f->in, BUILTIN_PAIRS_STEP),
                      code(f, "m->host.pairs(m, %s, %d)", table_code(f, loop.items[1]), BUILTIN_PAIRS_STEP));
        loop.items[2] = nil_operand();
    }
    return loop;
}

value_list entry_of(const frame *f, operand table, const char *expression) {
    const char *name = code(f, "t%d", f->t->temporary_count++);
    emit(f, "rt_entry %s = %s;", name, expression);
    type keys = type_union(f->in, class_of(f->in, table.type)->keys, type_of_kinds(KIND_NIL));
    type values = class_read(f->in, class_of(f->in, table.type), type_of_kinds(keys.kinds));
    value_list pair = list_new(f, 2);
    pair.items[0] = from_word(f, keys, code(f, "%s.key", name));
    pair.items[1] = from_word(f, values, code(f, "%s.value", name));
    pair.least = 1;
    pair.length = code(f, "(1 + (%s.key != RT_NIL))", name);
    return pair;
}

static value_list call_next(frame *f, const library_call *call) {
    operand table;
    if (!table_argument(f, call, 0, &table)) return no_values;
    const char *key = as_word(f, list_at(f, call->arguments, 1));
    return entry_of(f, table, code(f, "m->host.next(m, %s, %s)", table_code(f, table), key));
}

static value_list call_select(frame *f, const library_call *call) {
    operand first = list_at(f, call->arguments, 0);
    value_list rest = list_from(f, call->arguments, 1);
    if (first.type.kinds == KIND_TEXT) {
        guard(f, code(f, "%s == %s", first.code, text_code(f, f->in->world->words[WORD_HASH_SIGN])));
        return list_of_one(f, temporary(f, type_of_kinds(KIND_INTEGER), list_length(f, rest)));
    }
    if (!expect_whole(f, &first)) return no_values;
    const char *n = first.code, *all = list_of_pack(f, (type){0}, list_packed(f, rest, true)).pack;
    guard(f, code(f, "%s != 0 && %s >= -%s.count", n, n, all));
    const char *skipped =
        temporary(f, first.type,
                  code(f, "%s < 0 ? %s.count + %s : %s > %s.count ? %s.count : %s - 1", n, all, n, n, all, all, n))
            .code;
    return list_of_pack(f, list_type(f, rest),
                        code(f, "{%s.count > 0 ? %s.items + %s : 0, %s.count - %s}", all, all, skipped, all, skipped));
}

static value_list call_type(frame *f, const library_call *call) {
    static const unsigned kinds[] = {
        [WORD_NIL] = KIND_NIL,     [WORD_BOOLEAN] = KIND_BOOLEAN, [WORD_NUMBER] = KIND_NUMBER,
        [WORD_STRING] = KIND_TEXT, [WORD_TABLE] = KIND_TABLE,     [WORD_FUNCTION] = KIND_FUNCTION};
    if (!expect_length(f, call->arguments, 1, RT_MOST_VARARGS)) return no_values;
    operand value = list_at(f, call->arguments, 0);
    const char *name = NULL;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (!(value.type.kinds & kinds[i])) continue;
        const char *word = text_code(f, f->in->world->words[i]);
        name = name == NULL ? word : code(f, "%s ? %s : %s", has_kinds(f, value, kinds[i]), word, name);
    }
    return list_of_one(f, temporary(f, type_of_kinds(KIND_TEXT), name != NULL ? name : "0"));
}

value_list call_basic(frame *f, const library_call *call) {
    switch (call->function) {
    case BUILTIN_ASSERT: return call_assert(f, call);
    case BUILTIN_IPAIRS:
    case BUILTIN_PAIRS: return call_iterator(f, call);
    case BUILTIN_NEXT: return call_next(f, call);
    case BUILTIN_SELECT: return call_select(f, call);
    case BUILTIN_TYPE: return call_type(f, call);
    default: give_up(f, REASON_FUNCTION); return no_values;
    }
}

/* The first result, or nil. One byte of a string is read in place. */
static operand first_result(frame *f, const library_call *call) {
    const builtin_info *info = &compile_builtins[call->function];
    value_list given = call->arguments;
    int function = call->function == BUILTIN_FORMAT && is_unread(f) ? RT_UNREAD_FORMAT : (int)call->function;
    const char *way = function == BUILTIN_SUB && given.count == 3                          ? "rt_sub"
                      : function == BUILTIN_BYTE && given.count <= 2 && given.pack == NULL ? "rt_byte"
                                                                                           : "rt_work_out";
    return from_word(f, type_of_kinds(info->results | (info->several ? KIND_NIL : 0)),
                     code(f, "%s(m, %d, %s)", way, function, list_packed(f, given, false)));
}

/* Where the wanted text ends follows from where it starts. */
static value_list call_find(frame *f, const library_call *call) {
    value_list found = list_new(f, 2);
    operand start = found.items[0] = first_result(f, call);
    found.items[1] = temporary(f, start.type,
                               code(f, "%s != RT_NIL ? %s + rt_spelling_of(m, %s)->length - 1 : RT_NIL", start.code,
                                    start.code, call->arguments.items[1].code));
    found.least = 1;
    found.length = code(f, "(1 + (%s != RT_NIL))", start.code);
    return found;
}

value_list call_borrowed(frame *f, const library_call *call) {
    const builtin_info *info = &compile_builtins[call->function];
    value_list given = call->arguments;
    f->t->uses_memo = true;
    if (!info->several || call->wanted == 1) return list_of_one(f, first_result(f, call));
    if (call->function == BUILTIN_FIND && given.least >= 2 && given.items[1].type.kinds == KIND_TEXT)
        return call_find(f, call);
    if (call->function != BUILTIN_BYTE || given.count > 2 || given.pack != NULL)
        return list_of_pack(
            f, type_of_kinds(info->results),
            code(f, "m->host.work_out_all(m, %d, %s)", (int)call->function, list_packed(f, given, false)));
    value_list byte = list_of_one(f, first_result(f, call));
    byte.least = 0;
    byte.length = code(f, "(%s != RT_NIL)", byte.items[0].code);
    return byte;
}

static value_list call_extreme(frame *f, const library_call *call) {
    value_list all = call->arguments;
    bool greatest = call->function == BUILTIN_MAX;
    if (all.pack != NULL || all.least < all.count || all.count == 0) {
        type numbers = type_narrowed(list_type(f, all), KIND_NUMBER);
        if (numbers.kinds == 0) give_up(f, REASON_KIND);
        return list_of_one(
            f, from_word(f, numbers, code(f, "m->host.extreme(m, %s, %d)", list_packed(f, all, false), greatest)));
    }
    operand best = all.items[0];
    for (int i = 0; i < all.count; i++) {
        operand next = all.items[i];
        if (!expect(f, i == 0 ? &best : &next, KIND_NUMBER)) return no_values;
        if (i == 0) continue;
        type both = type_union(f->in, type_of_kinds(best.type.kinds), next.type);
        both.wide |= best.type.wide;
        const char *wins = greatest ? is_less(f, best, next, false) : is_less(f, next, best, false);
        representation as = representation_of(both);
        best = temporary(f, both, code(f, "%s ? %s : %s", wins, held_as(f, next, as), held_as(f, best, as)));
    }
    return list_of_one(f, best);
}

static operand rounded(frame *f, operand x, bool up) {
    if (x.type.kinds == KIND_INTEGER) return x;
    const char *is_integer = has_kinds(f, x, KIND_INTEGER), *real = held_as(f, x, AS_REAL);
    guard(f, code(f, "%s || rt_fits_integer(%s)", is_integer, real));
    return number_by_case(f, "1",
                          code(f, up ? "%s ? %s : (rt_integer)-rt_floor(-%s)" : "%s ? %s : (rt_integer)rt_floor(%s)",
                               is_integer, x.type.kinds & KIND_INTEGER ? held_as(f, x, AS_INTEGER) : "0", real),
                          NULL);
}

static operand absolute(const frame *f, operand x) {
    const char *integer = held_as(f, x, AS_INTEGER);
    return number_by_case(f, has_kinds(f, x, KIND_INTEGER),
                          x.type.kinds & KIND_INTEGER ? code(f, "(%s < 0 ? -%s : %s)", integer, integer, integer)
                                                      : NULL,
                          x.type.kinds & KIND_REAL ? code(f, "__builtin_fabs(%s)", held_as(f, x, AS_REAL)) : NULL);
}

static value_list call_fmod(frame *f, const library_call *call) {
    operand a = list_at(f, call->arguments, 0), b = list_at(f, call->arguments, 1);
    if ((a.type.kinds | b.type.kinds) & KIND_REAL) return call_borrowed(f, call);
    if (!expect_whole(f, &a) || !expect_whole(f, &b)) return no_values;
    guard(f, code(f, "%s != 0", b.code));
    return list_of_one(f, number_by_case(f, "1", code(f, "%s == -1 ? 0 : %s %% %s", b.code, a.code, b.code), NULL));
}

value_list call_math(frame *f, const library_call *call) {
    static const rt_real_function of_host[] = {
        [BUILTIN_EXP] = RT_EXP, [BUILTIN_LOG] = RT_LOG, [BUILTIN_SIN] = RT_SIN, [BUILTIN_COS] = RT_COS};
    builtin function = call->function;
    if (function == BUILTIN_MAX || function == BUILTIN_MIN) return call_extreme(f, call);
    if (function == BUILTIN_FMOD) return call_fmod(f, call);
    if (function == BUILTIN_LOG && list_at(f, call->arguments, 1).type.kinds != KIND_NIL) return call_borrowed(f, call);
    operand x = list_at(f, call->arguments, 0);
    if (!expect(f, &x, KIND_NUMBER)) return no_values;
    if (function == BUILTIN_ABS) return list_of_one(f, absolute(f, x));
    if (function == BUILTIN_FLOOR || function == BUILTIN_CEIL)
        return list_of_one(f, rounded(f, x, function == BUILTIN_CEIL));
    expect_real(f, &x);
    const char *result = function == BUILTIN_SQRT
                             ? code(f, "__builtin_sqrt(%s)", x.code)
                             : code(f, "m->host.real_function(m, %d, %s, 0)", (int)of_host[function], x.code);
    return list_of_one(f, temporary(f, type_of_kinds(KIND_REAL), result));
}
