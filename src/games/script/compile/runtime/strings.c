#include "games/script/compile/runtime/strings.h"

#include "games/script/compile/runtime/builder.h"
#include "games/script/compile/runtime/lists.h"
#include "games/script/compile/runtime/scalars.h"

enum { LONGEST_NUMBER = 21, NUMBER_WORK = 100, BYTES_PER_INSTRUCTION = 8 };

/* Nothing that lies in the heap may be remembered, since its address will be used again. */
static rt_word remember(machine *m, int function, rt_pack arguments, rt_word result, size_t cost) {
    machine_charge(m, cost);
    unsigned kinds = kind_of(result);
    for (int i = 0; i < arguments.count; i++) kinds |= kind_of(arguments.items[i]);
    if (arguments.count > RT_MEMO_ARGUMENTS || kinds & (KIND_REAL | KIND_TABLE | KIND_FUNCTION)) return result;
    unsigned place = rt_memo_place(function, arguments);
    rt_memo *entry = &m->core.memo[place];
    if (entry->call != 0) m->core.memo[place ^ 1] = *entry;
    *entry = (rt_memo){.result = result, .call = rt_memo_call(function, arguments.count), .cost = (unsigned)cost};
    for (int i = 0; i < arguments.count; i++) entry->arguments[i] = arguments.items[i];
    return result;
}

/* Takes the place of an unread text of at most this length. Its byte is no digit, and the one that %q writes longest,
 * so whatever can be made of it can be made of that text, at no more cost. It cannot reach the state. */
static rt_word stand_in(machine *m, size_t length) {
    if (length > MACHINE_LONGEST_TEXT) machine_hand_back(m, REASON_TEXT);
    if (RT_RARELY(m->stand_ins[length] == RT_NIL)) {
        char bytes[MACHINE_LONGEST_TEXT];
        size_t longest = m->longest_text;
        m->stand_ins[length] = (uint32_t)machine_text(m, memset(bytes, '\x7f', length), length);
        m->longest_text = longest;
    }
    return m->stand_ins[length];
}

/* A NUL would be a fault in some formats, so such a text has no stand-in. */
static rt_word finish(machine *m, const builder *out, bool unread) {
    return unread && memchr(out->bytes, 0, out->length) == NULL ? stand_in(m, out->length)
                                                                : machine_text(m, out->bytes, out->length);
}

static rt_word join(machine *m, rt_pack parts) {
    builder out;
    builder_start(&out);
    for (int i = 0; i < parts.count; i++) builder_add(m, &out, parts.items[i]);
    return remember(m, RT_JOIN, parts, finish(m, &out, false), out.length / BYTES_PER_INSTRUCTION);
}

/* At least the length of a part that is joined. */
static inline size_t measure(machine *m, rt_word part, bool *has_nul) {
    if (rt_has_tag(part, RT_TEXT)) {
        *has_nul |= text_of(&m->texts, part)->has_nul;
        return text_of(&m->texts, part)->symbol.length;
    }
    machine_require(m, kind_of(part) & KIND_NUMBER);
    return part - rt_small(0) < 100 ? 2 : part - rt_small(-9999) < 100000 ? 5 : LONGEST_NUMBER;
}

static rt_word join_unread(rt_machine *core, rt_pack parts) {
    machine *m = machine_of(core);
    size_t length = 0;
    bool has_nul = false;
    for (int i = 0; i < parts.count; i++) length += measure(m, parts.items[i], &has_nul);
    if (has_nul || length > MACHINE_LONGEST_TEXT) return join(m, parts);
    machine_charge(m, length / BYTES_PER_INSTRUCTION);
    return stand_in(m, length);
}

static rt_word join_list(rt_machine *core, rt_table *list, rt_word separator, rt_integer first, rt_integer last,
                         int unread) {
    machine *m = machine_of(core);
    size_t count = lists_charge_range(m, first, last);
    machine_require(m, kind_of(separator) & (KIND_NIL | KIND_TEXT | KIND_NUMBER));
    builder out;
    builder_start(&out);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && separator != RT_NIL) builder_add(m, &out, separator);
        builder_add(m, &out, rt_get_item(list, first + (rt_integer)i));
    }
    machine_charge(m, count * NUMBER_COST + out.length / BYTES_PER_INSTRUCTION);
    return finish(m, &out, unread);
}

static rt_word work_out(rt_machine *core, int function, rt_pack arguments) {
    machine *m = machine_of(core);
    const rt_memo *moved = rt_recall(core, function, arguments, 1);
    if (moved != NULL) return moved->result;
    machine_note_work(m, (long)arguments.count * NUMBER_WORK);
    if (function == RT_JOIN) return join(m, arguments);
    bool unread = function == RT_UNREAD_FORMAT;
    builtin called = unread ? BUILTIN_FORMAT : (builtin)function;
    builder out;
    builder_start(&out);
    if (called == BUILTIN_FORMAT && builder_format(m, &out, arguments))
        return remember(m, function, arguments, finish(m, &out, unread),
                        2 * (out.length + NUMBER_COST * (size_t)arguments.count));
    size_t cost = 0;
    rt_pack results = scalars_call(m, called, arguments, &cost);
    machine_require(m, results.count > 0 || compile_builtins[called].several);
    return remember(m, function, arguments, results.count > 0 ? results.items[0] : RT_NIL, cost);
}

/* Remembered apart from a call that wants only the first result, and only where there is just one. */
static rt_pack work_out_all(rt_machine *core, int function, rt_pack arguments) {
    const rt_memo *entry = rt_recall(core, RT_JOIN + function, arguments, 0);
    if (entry != NULL) return (rt_pack){rt_new_cell(core, entry->result), 1};
    size_t cost = 0;
    rt_pack results = scalars_call(machine_of(core), (builtin)function, arguments, &cost);
    if (results.count == 1)
        remember(machine_of(core), RT_JOIN + function, arguments, results.items[0], cost);
    else
        machine_charge(machine_of(core), cost);
    return results;
}

void strings_fill_host(rt_host *host) {
    host->join_unread = join_unread;
    host->join_list = join_list;
    host->work_out = work_out;
    host->work_out_all = work_out_all;
}
