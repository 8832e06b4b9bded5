#include "games/script/compile/runtime/strings.h"

#include <stdio.h>
#include <string.h>

#include "games/script/compile/runtime/borrowed.h"
#include "games/script/compile/runtime/lists.h"

enum { NUMBER_BYTES = 48, NUMBER_COST = 20, NUMBER_WORK = 100 };

/* Nothing that lies in the heap may be remembered, since its address will be used again. */
static rt_word remember(machine *m, int function, rt_pack arguments, rt_word result, size_t cost) {
    machine_charge(m, cost);
    unsigned kinds = kind_of(result);
    for (int i = 0; i < arguments.count; i++) kinds |= kind_of(arguments.items[i]);
    if (arguments.count > RT_MEMO_ARGUMENTS || kinds & (KIND_REAL | KIND_TABLE | KIND_FUNCTION)) return result;
    rt_memo *entry = rt_memo_place(&m->core, function, arguments);
    *entry = (rt_memo){.result = result, .call = rt_memo_call(function, arguments.count), .cost = (unsigned)cost};
    for (int i = 0; i < arguments.count; i++) entry->arguments[i] = arguments.items[i];
    return result;
}

typedef struct {
    size_t length;
    char bytes[MACHINE_LONGEST_TEXT + NUMBER_BYTES];
} builder;

static inline void add_bytes(machine *m, builder *out, const char *bytes, size_t length) {
    if (out->length + length > MACHINE_LONGEST_TEXT) machine_hand_back(m, REASON_TEXT);
    if (length == 1)
        out->bytes[out->length] = *bytes;
    else
        memcpy(out->bytes + out->length, bytes, length);
    out->length += length;
}

static void add_integer(machine *m, builder *out, rt_integer integer) {
    char digits[NUMBER_BYTES], *end = digits + sizeof digits, *first = end;
    rt_word left = integer < 0 ? 0 - (rt_word)integer : (rt_word)integer;
    for (; left > 0 || first == end; left /= 10) *--first = (char)('0' + left % 10);
    if (integer < 0) *--first = '-';
    add_bytes(m, out, first, (size_t)(end - first));
}

static inline void add_value(machine *m, builder *out, rt_word value) {
    if (rt_has_tag(value, RT_TEXT)) {
        const ek_symbol *symbol = &text_of(&m->texts, value)->symbol;
        add_bytes(m, out, symbol->text, symbol->length);
    } else if (rt_is_integer(value)) {
        add_integer(m, out, rt_integer_of(value));
    } else {
        machine_require(m, rt_has_tag(value, RT_REAL));
        char digits[NUMBER_BYTES];
        add_bytes(m, out, digits, (size_t)snprintf(digits, sizeof digits, "%.14g", rt_real_of(value)));
        if (digits[strspn(digits, "-0123456789")] == '\0') add_bytes(m, out, ".0", 2);
    }
}

/* For a text that nobody will read. */
static void check_join(rt_machine *core, rt_pack parts) {
    machine *m = machine_of(core);
    size_t length = 0;
    for (int i = 0; i < parts.count; i++) {
        bool is_text = rt_has_tag(parts.items[i], RT_TEXT);
        machine_require(m, is_text || kind_of(parts.items[i]) & KIND_NUMBER);
        length += is_text ? text_of(&m->texts, parts.items[i])->symbol.length : NUMBER_BYTES / 2;
    }
    if (length > MACHINE_LONGEST_TEXT) machine_hand_back(m, REASON_TEXT);
    machine_charge(m, length / 8);
}

static rt_word join_list(rt_machine *core, rt_table *list, rt_word separator, rt_integer first, rt_integer last) {
    machine *m = machine_of(core);
    size_t count = lists_charge_range(m, first, last);
    machine_require(m, kind_of(separator) & (KIND_NIL | KIND_TEXT | KIND_NUMBER));
    builder out;
    out.length = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && separator != RT_NIL) add_value(m, &out, separator);
        add_value(m, &out, rt_get_item(list, first + (rt_integer)i));
    }
    machine_charge(m, count * NUMBER_COST + out.length / 8);
    return machine_text(m, out.bytes, out.length);
}

typedef struct {
    char padding, letter; /* the first is '-' for spaces after, else the character before */
    size_t width, precision;
    bool has_precision;
} conversion;

static const char *read_digits(const char *at, size_t *number) {
    for (const char *end = at + 2; at < end && *at >= '0' && *at <= '9'; at++)
        *number = 10 * *number + (size_t)(*at - '0');
    return at;
}

/* From just after a '%', to the end of the conversion. */
static const char *read_conversion(const char *at, conversion *found) {
    *found = (conversion){.padding = *at == '-' || *at == '0' ? *at++ : ' '};
    if (*at != '0') at = read_digits(at, &found->width);
    found->has_precision = *at == '.';
    if (found->has_precision) at = read_digits(at + 1, &found->precision);
    found->letter = *at;
    return at + 1;
}

static void pad(machine *m, builder *out, size_t start, const conversion *how) {
    size_t length = out->length - start;
    for (size_t i = length; i < how->width; i++) add_bytes(m, out, " ", 1);
    if (how->padding == '-' || length >= how->width) return;
    memmove(out->bytes + start + how->width - length, out->bytes + start, length);
    memset(out->bytes + start, how->padding, how->width - length);
}

/* An unread float is given the room that it might take. */
static bool convert(machine *m, builder *out, const conversion *how, rt_word value, bool unread) {
    unsigned kind = kind_of(value);
    size_t start = out->length;
    if (how->letter == 'f' && unread && kind & KIND_NUMBER &&
        __builtin_fabs(rt_mixed_real(rt_mixed_of(value))) < 1e15) {
        pad(m, out, start, &(conversion){.padding = '-', .width = NUMBER_BYTES + how->width + how->precision});
        return true;
    }
    unsigned allowed = how->letter == 'd' ? KIND_INTEGER : how->letter == 's' ? KIND_NUMBER | KIND_TEXT : 0;
    if (!(kind & allowed) || how->has_precision) return false;
    if (how->padding == '0' && (how->letter != 'd' || rt_integer_of(value) < 0)) return false;
    add_value(m, out, value);
    if (how->letter == 's' && (how->width > 0 || how->padding != ' ') &&
        memchr(out->bytes + start, 0, out->length - start) != NULL)
        return false;
    pad(m, out, start, how);
    return true;
}

/* The commonest formats: %d and %s, perhaps with a width. False for any other, which Lua must judge. */
static bool format_plainly(machine *m, rt_pack arguments, builder *out, bool unread) {
    if (arguments.count == 0 || !rt_has_tag(arguments.items[0], RT_TEXT)) return false;
    const ek_symbol *format = &text_of(&m->texts, arguments.items[0])->symbol;
    const char *at = format->text, *end = at + format->length, *mark = NULL;
    int used = 1;
    while ((mark = memchr(at, '%', (size_t)(end - at))) != NULL) {
        bool escaped = mark[1] == '%';
        add_bytes(m, out, at, (size_t)(mark - at) + escaped);
        conversion how;
        at = escaped ? mark + 2 : read_conversion(mark + 1, &how);
        if (!escaped && (used == arguments.count || !convert(m, out, &how, arguments.items[used++], unread)))
            return false;
    }
    add_bytes(m, out, at, (size_t)(end - at));
    return used == arguments.count;
}

static size_t format_cost(rt_pack arguments, const builder *out) {
    return 2 * (out->length + NUMBER_COST * (size_t)arguments.count);
}

static rt_word work_out(rt_machine *core, int function, rt_pack arguments) {
    machine *m = machine_of(core);
    builder out;
    out.length = 0;
    machine_note_work(m, (long)arguments.count * NUMBER_WORK);
    if (function == RT_JOIN) {
        for (int i = 0; i < arguments.count; i++) add_value(m, &out, arguments.items[i]);
        return remember(m, function, arguments, machine_text(m, out.bytes, out.length), out.length / 8);
    }
    bool unread = function == RT_UNREAD_FORMAT;
    builtin borrowed = unread ? BUILTIN_FORMAT : (builtin)function;
    if (borrowed == BUILTIN_FORMAT && format_plainly(m, arguments, &out, unread))
        return remember(m, function, arguments, unread ? RT_NIL : machine_text(m, out.bytes, out.length),
                        format_cost(arguments, &out));
    size_t cost = 0;
    rt_pack results = borrowed_call(m, borrowed, arguments, &cost);
    machine_require(m, results.count > 0 || compile_builtins[borrowed].several);
    return remember(m, function, arguments, results.count > 0 ? results.items[0] : RT_NIL, cost);
}

/* Remembered apart from a call that wants only the first result, and only where there is just one. */
static rt_pack work_out_all(rt_machine *core, int function, rt_pack arguments) {
    const rt_memo *entry = rt_recall(core, RT_JOIN + function, arguments);
    if (entry != NULL) return (rt_pack){rt_new_cell(core, entry->result), 1};
    size_t cost = 0;
    rt_pack results = borrowed_call(machine_of(core), (builtin)function, arguments, &cost);
    if (results.count == 1)
        remember(machine_of(core), RT_JOIN + function, arguments, results.items[0], cost);
    else
        machine_charge(machine_of(core), cost);
    return results;
}

void strings_fill_host(rt_host *host) {
    host->check_join = check_join;
    host->join_list = join_list;
    host->work_out = work_out;
    host->work_out_all = work_out_all;
}
