#include "games/script/compile/runtime/strings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/script/compile/runtime/borrowed.h"
#include "games/script/compile/runtime/lists.h"

enum {
    MEMO_BITS = 12,
    MEMO_ARGUMENTS = 6,
    NUMBER_BYTES = 48,
    NUMBER_COST = 20,
    NUMBER_WORK = 100,
    JOIN = BUILTIN_TOTAL
};

typedef struct memo_entry {
    rt_word arguments[MEMO_ARGUMENTS], result;
    uint32_t call; /* the function and its number of arguments; 0 in an empty entry */
    uint32_t cost;
} memo_entry;

static uint32_t call_of(int function, rt_pack arguments) { return (uint32_t)(function << 8 | arguments.count); }

/* Where the call would be remembered; NULL for one with too many arguments. */
static inline memo_entry *memo_place(machine *m, int function, rt_pack arguments) {
    if (RT_RARELY(m->memo == NULL)) m->memo = calloc((size_t)1 << MEMO_BITS, sizeof *m->memo);
    if (m->memo == NULL || arguments.count > MEMO_ARGUMENTS) return NULL;
    rt_word hash = (rt_word)function;
    for (int i = 0; i < arguments.count; i++) hash = (hash + arguments.items[i]) * 0x9E3779B97F4A7C15ULL;
    return &m->memo[hash >> (64 - MEMO_BITS)];
}

static inline bool recalls(machine *m, const memo_entry *entry, int function, rt_pack arguments) {
    if (entry == NULL || entry->call != call_of(function, arguments)) return false;
    for (int i = 0; i < arguments.count; i++)
        if (entry->arguments[i] != arguments.items[i]) return false;
    machine_charge(m, entry->cost);
    return true;
}

/* Nothing that lies in the heap may be remembered, since its address will be used again. */
static rt_word remember(machine *m, memo_entry *entry, int function, rt_pack arguments, rt_word result, size_t cost) {
    machine_charge(m, cost);
    unsigned kinds = kind_of(result);
    for (int i = 0; i < arguments.count; i++) kinds |= kind_of(arguments.items[i]);
    if (entry == NULL || kinds & (KIND_REAL | KIND_TABLE | KIND_FUNCTION)) return result;
    *entry = (memo_entry){.result = result, .call = call_of(function, arguments), .cost = (uint32_t)cost};
    for (int i = 0; i < arguments.count; i++) entry->arguments[i] = arguments.items[i];
    return result;
}

typedef struct {
    size_t length;
    char bytes[MACHINE_LONGEST_TEXT + NUMBER_BYTES];
} builder;

static void add_bytes(machine *m, builder *out, const char *bytes, size_t length) {
    if (out->length + length > MACHINE_LONGEST_TEXT) machine_hand_back(m, REASON_TEXT);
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

static void add_value(machine *m, builder *out, rt_word value) {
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

static __attribute__((noinline)) rt_word join_anew(machine *m, memo_entry *entry, rt_pack parts) {
    builder out;
    out.length = 0;
    machine_note_work(m, (long)parts.count * NUMBER_WORK);
    for (int i = 0; i < parts.count; i++) add_value(m, &out, parts.items[i]);
    return remember(m, entry, JOIN, parts, machine_text(m, out.bytes, out.length), out.length / 8);
}

static rt_word join(rt_machine *core, rt_pack parts) {
    machine *m = machine_of(core);
    memo_entry *entry = memo_place(m, JOIN, parts);
    return recalls(m, entry, JOIN, parts) ? entry->result : join_anew(m, entry, parts);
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

/* A format with only plain %d and %s, of integers and texts. False for any other. */
static bool format_plainly(machine *m, rt_pack arguments, builder *out) {
    if (arguments.count == 0 || !rt_has_tag(arguments.items[0], RT_TEXT)) return false;
    const ek_symbol *format = &text_of(&m->texts, arguments.items[0])->symbol;
    const char *at = format->text, *end = at + format->length, *mark = NULL;
    int used = 1;
    for (out->length = 0; (mark = memchr(at, '%', (size_t)(end - at))) != NULL; at = mark + 2, used++) {
        unsigned allowed = mark[1] == 'd' ? KIND_INTEGER : mark[1] == 's' ? KIND_INTEGER | KIND_TEXT : 0;
        if (used == arguments.count || !(kind_of(arguments.items[used]) & allowed)) return false;
        add_bytes(m, out, at, (size_t)(mark - at));
        add_value(m, out, arguments.items[used]);
    }
    add_bytes(m, out, at, (size_t)(end - at));
    return used == arguments.count;
}

static __attribute__((noinline)) rt_word borrow_anew(machine *m, memo_entry *entry, int function, rt_pack arguments) {
    builder out;
    if (function == BUILTIN_FORMAT && format_plainly(m, arguments, &out))
        return remember(m, entry, function, arguments, machine_text(m, out.bytes, out.length),
                        2 * (out.length + NUMBER_COST * (size_t)arguments.count));
    size_t cost = 0;
    rt_pack results = borrowed_call(m, (builtin)function, arguments, &cost);
    machine_require(m, results.count > 0 || compile_builtins[function].several);
    return remember(m, entry, function, arguments, results.count > 0 ? results.items[0] : RT_NIL, cost);
}

static rt_word borrow(rt_machine *core, int function, rt_pack arguments) {
    machine *m = machine_of(core);
    memo_entry *entry = memo_place(m, function, arguments);
    return recalls(m, entry, function, arguments) ? entry->result : borrow_anew(m, entry, function, arguments);
}

/* Remembered apart from a call that wants only the first result, and only where there is just one. */
static rt_pack borrow_all(rt_machine *core, int function, rt_pack arguments) {
    machine *m = machine_of(core);
    memo_entry *entry = memo_place(m, JOIN + function, arguments);
    if (recalls(m, entry, JOIN + function, arguments)) return (rt_pack){rt_new_cell(core, entry->result), 1};
    size_t cost = 0;
    rt_pack results = borrowed_call(m, (builtin)function, arguments, &cost);
    remember(m, results.count == 1 ? entry : NULL, JOIN + function, arguments,
             results.count == 1 ? results.items[0] : RT_NIL, cost);
    return results;
}

void strings_fill_host(rt_host *host) {
    host->join = join;
    host->check_join = check_join;
    host->join_list = join_list;
    host->borrow = borrow;
    host->borrow_all = borrow_all;
}
