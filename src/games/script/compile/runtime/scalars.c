#include "games/script/compile/runtime/scalars.h"

#include <math.h>

#include "games/script/compile/runtime/borrowed.h"
#include "games/script/compile/runtime/builder.h"

enum { MOST_PLAIN_DIGITS = 15, MOST_BYTES = 256, BYTES_PER_INSTRUCTION = 4 };

static const rt_pack declined = {.count = -1};

static rt_word argument(rt_pack arguments, int index) { return index < arguments.count ? arguments.items[index] : 0; }
static bool is_letter(char byte) { return (unsigned)((byte | ' ') - 'a') < 26; }

static rt_pack one(machine *m, rt_word result) { return (rt_pack){rt_new_cell(&m->core, result), 1}; }

static rt_pack two(machine *m, rt_word first, rt_word second) {
    rt_word *results = rt_allocate(&m->core, 2);
    results[0] = first;
    results[1] = second;
    return (rt_pack){results, 2};
}

static rt_pack one_text(machine *m, const char *bytes, size_t length) {
    rt_word word = machine_text(m, bytes, length);
    if (length == 1) m->core.characters[(uint8_t)*bytes] = word;
    return one(m, word);
}

/* Leaves `position` as it is for nil. */
static bool read_position(rt_word word, rt_integer *position) {
    if (rt_is_integer(word)) *position = rt_integer_of(word);
    return rt_is_integer(word) || word == RT_NIL;
}

/* A negative position counts from the end. */
static ek_symbol slice(const ek_symbol *whole, rt_integer first, rt_integer last) {
    rt_integer length = (rt_integer)whole->length;
    if (first < 0) first += length + 1;
    if (last < 0) last += length + 1;
    if (first < 1) first = 1;
    if (last > length) last = length;
    return first > last ? (ek_symbol){.text = whole->text}
                        : (ek_symbol){.text = whole->text + first - 1, .length = (size_t)(last - first + 1)};
}

static rt_pack sub(machine *m, const ek_symbol *whole, rt_pack arguments) {
    rt_integer last = -1;
    if (!rt_is_integer(argument(arguments, 1)) || !read_position(argument(arguments, 2), &last)) return declined;
    ek_symbol part = slice(whole, rt_integer_of(arguments.items[1]), last);
    return one_text(m, part.text, part.length);
}

static rt_pack bytes(machine *m, const ek_symbol *whole, rt_pack arguments) {
    rt_integer first = 1;
    if (!read_position(argument(arguments, 1), &first)) return declined;
    rt_integer last = first;
    if (!read_position(argument(arguments, 2), &last)) return declined;
    ek_symbol part = slice(whole, first, last);
    if (part.length > MOST_BYTES) return declined;
    rt_word *results = rt_allocate(&m->core, part.length);
    for (size_t i = 0; i < part.length; i++) results[i] = rt_small((uint8_t)part.text[i]);
    return (rt_pack){results, (int)part.length};
}

static rt_pack find(machine *m, const ek_symbol *whole, rt_pack arguments) {
    rt_integer first = 1;
    if (!rt_has_tag(argument(arguments, 1), RT_TEXT) || !read_position(argument(arguments, 2), &first)) return declined;
    const text *spelt = text_of(&m->texts, arguments.items[1]);
    const ek_symbol *wanted = &spelt->symbol;
    bool may_be_pattern = argument(arguments, 3) <= RT_FALSE && (spelt->has_nul || strpbrk(wanted->text, "^$*+?.([%-"));
    if (may_be_pattern || wanted->length == 0) return declined;
    ek_symbol rest = slice(whole, first, -1);
    const char *found = memmem(rest.text, rest.length, wanted->text, wanted->length);
    if (found == NULL) return one(m, RT_NIL);
    return two(m, rt_small(found - whole->text + 1), rt_small(found - whole->text + (rt_integer)wanted->length));
}

static rt_pack repeat(machine *m, rt_pack arguments, size_t *cost) {
    rt_word times = argument(arguments, 1) - rt_small(0);
    if (arguments.count != 2 || times > MACHINE_LONGEST_TEXT) return declined;
    builder out;
    builder_start(&out);
    for (*cost += times; times > 0; times--) builder_add(m, &out, arguments.items[0]);
    return one_text(m, out.bytes, out.length);
}

static rt_pack respell(machine *m, builtin function, const ek_symbol *whole) {
    builder out;
    builder_start(&out);
    char *place = builder_extend(m, &out, whole->length);
    for (size_t i = 0; i < whole->length; i++) {
        char byte = whole->text[function == BUILTIN_REVERSE ? whole->length - 1 - i : i];
        if (function != BUILTIN_REVERSE && is_letter(byte))
            byte = (char)(function == BUILTIN_LOWER ? byte | ' ' : byte & ~' ');
        place[i] = byte;
    }
    return one_text(m, out.bytes, out.length);
}

/* No numeral starts with a letter: Lua refuses "inf" and "nan". */
static rt_pack to_number(machine *m, const ek_symbol *whole) {
    if (whole->length == 0 || is_letter(whole->text[0])) return one(m, RT_NIL);
    size_t sign = whole->text[0] == '-';
    if (whole->length == sign || whole->length > MOST_PLAIN_DIGITS) return declined;
    rt_integer number = 0;
    for (size_t i = sign; i < whole->length; i++) {
        if (whole->text[i] < '0' || whole->text[i] > '9') return declined;
        number = 10 * number + (whole->text[i] - '0');
    }
    return one(m, rt_small(sign ? -number : number));
}

static rt_pack of_text(machine *m, builtin function, rt_pack arguments, size_t *cost) {
    const ek_symbol *whole = &text_of(&m->texts, arguments.items[0])->symbol;
    switch (function) {
    case BUILTIN_SUB: return sub(m, whole, arguments);
    case BUILTIN_BYTE: return bytes(m, whole, arguments);
    case BUILTIN_FIND: return find(m, whole, arguments);
    case BUILTIN_REP: return repeat(m, arguments, cost);
    case BUILTIN_LEN: return one(m, rt_small((rt_integer)whole->length));
    case BUILTIN_LOWER:
    case BUILTIN_UPPER:
    case BUILTIN_REVERSE: return respell(m, function, whole);
    case BUILTIN_TOSTRING: return one(m, arguments.items[0]);
    case BUILTIN_TONUMBER: return arguments.count == 1 ? to_number(m, whole) : declined;
    default: return declined;
    }
}

static rt_pack spell(machine *m, builtin function, rt_pack arguments) {
    builder out;
    builder_start(&out);
    if (function == BUILTIN_TOSTRING) builder_add_number(m, &out, arguments.items[0]);
    for (int i = 0; function == BUILTIN_CHAR && i < arguments.count; i++) {
        rt_word code = arguments.items[i] - rt_small(0);
        if (code > UINT8_MAX) return declined;
        *builder_extend(m, &out, 1) = (char)code;
    }
    return one_text(m, out.bytes, out.length);
}

static rt_pack of_number(machine *m, builtin function, rt_pack arguments) {
    rt_word first = arguments.items[0], second = argument(arguments, 1);
    double x = rt_mixed_real(rt_mixed_of(first));
    double y = kind_of(second) & KIND_NUMBER ? rt_mixed_real(rt_mixed_of(second)) : NAN;
    switch (function) {
    case BUILTIN_TOSTRING:
    case BUILTIN_CHAR: return spell(m, function, arguments);
    case BUILTIN_TONUMBER: return arguments.count == 1 ? one(m, first) : declined;
    case BUILTIN_TOINTEGER:
        return one(m, rt_is_integer(first) ? first : rt_is_whole(x) ? rt_wide(&m->core, (rt_integer)x) : RT_NIL);
    case BUILTIN_ATAN: return isnan(y) ? declined : one(m, rt_box_real(&m->core, atan2(x, y)));
    case BUILTIN_POW:
        return isnan(y) ? declined
                        : one(m, rt_box_real(&m->core, m->core.host.real_function(&m->core, RT_POWER, x, y)));
    case BUILTIN_FMOD:
        if (isnan(y) || (rt_is_integer(first) && rt_is_integer(second))) return declined;
        return one(m, rt_box_real(&m->core, fmod(x, y)));
    default: return declined;
    }
}

static size_t bytes_of(const machine *m, rt_pack values) {
    size_t total = 0;
    for (int i = 0; i < values.count; i++)
        if (rt_has_tag(values.items[i], RT_TEXT)) total += text_of(&m->texts, values.items[i])->symbol.length;
    return total;
}

rt_pack scalars_call(machine *m, builtin function, rt_pack arguments, size_t *cost) {
    unsigned kind = kind_of(argument(arguments, 0));
    *cost = 0;
    rt_pack results = kind == KIND_TEXT    ? of_text(m, function, arguments, cost)
                      : kind & KIND_NUMBER ? of_number(m, function, arguments)
                                           : declined;
    if (results.count < 0) return borrowed_call(m, function, arguments, cost);
    size_t scanned = function == BUILTIN_SUB || function == BUILTIN_BYTE ? 0 : bytes_of(m, arguments);
    *cost += (size_t)(arguments.count + results.count) + (scanned + bytes_of(m, results)) / BYTES_PER_INSTRUCTION;
    return results;
}
