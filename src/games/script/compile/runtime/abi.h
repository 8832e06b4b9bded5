/* What generated code and the program share. The short, hot paths are here, to be inlined; everything else is a call
 * into the host, which keeps the C compiler's work small. */
#ifndef EK_SCRIPT_COMPILE_ABI_H
#define EK_SCRIPT_COMPILE_ABI_H

#ifndef EK_SCRIPT_COMPILE_VALUES_H
#include "games/script/compile/runtime/values.h"
#endif

enum {
    RT_MOST_CONSTANTS = 1024,
    RT_JOIN = 128,          /* stands for `..` among the numbers of the borrowed functions */
    RT_UNREAD_FORMAT = 127, /* and string.format, where only its faults and its length matter */
    RT_MOST_DEPTH = 3000,   /* of calls, each weighed by its frame */
    RT_CALLBACK_DEPTH = 40, /* for a call from the library, since Lua allows only 200 of those */
    RT_SHORT_LIST = 12,     /* up to this, the sandbox sorts by insertion */
    RT_COMPARISON_COST = 4,
    RT_MOST_VARARGS = 63 /* with more, Lua counts instructions double */
};

typedef enum { RT_EXP, RT_LOG, RT_SIN, RT_COS, RT_POWER, RT_REAL_MODULO } rt_real_function;

typedef struct rt_machine rt_machine;

/* A script's function as the host calls it. It gives the first result, and leaves the rest in the machine. */
typedef rt_word rt_entry_point(rt_machine *m, rt_closure *self, rt_pack arguments);

/* Any of these may abandon the step rather than return. Each checks what it is given, beyond the C types. */
typedef struct {
    void (*fail)(rt_machine *m, int line, int reason) __attribute__((noreturn));
    void (*exhaust)(rt_machine *m) __attribute__((noreturn));
    void *(*allocate)(rt_machine *m, unsigned long bytes);

    rt_word (*get)(rt_machine *m, const rt_table *table, rt_word key);
    void (*set)(rt_machine *m, rt_table *table, rt_word key, rt_word value);
    void (*set_item)(rt_machine *m, rt_table *table, rt_integer key, rt_word value);
    void (*set_items)(rt_machine *m, rt_table *table, rt_integer first, rt_pack values);
    void (*count_holes)(rt_table *table);
    void (*unlock)(rt_machine *m, rt_table *table);
    rt_word (*pairs)(rt_machine *m, rt_table *table, rt_word function);
    rt_entry (*next)(rt_machine *m, rt_table *table, rt_word key);

    void (*insert)(rt_machine *m, rt_table *list, rt_integer position, rt_word value);
    rt_word (*remove)(rt_machine *m, rt_table *list, rt_integer position);
    void (*move)(rt_machine *m, rt_table *from, rt_integer first, rt_integer last, rt_integer place, rt_table *to);
    rt_pack (*unpack)(rt_machine *m, rt_table *list, rt_integer first, rt_integer last);
    void (*sort)(rt_machine *m, rt_table *list, rt_word order);
    int (*less)(rt_machine *m, rt_word a, rt_word b, int or_equal);
    rt_word (*extreme)(rt_machine *m, rt_pack values, int greatest);
    double (*real_function)(rt_machine *m, rt_real_function function, double a, double b);

    rt_word (*join_unread)(rt_machine *m, rt_pack parts);
    rt_word (*join_list)(rt_machine *m, rt_table *list, rt_word separator, rt_integer first, rt_integer last,
                         int unread);
    rt_word (*work_out)(rt_machine *m, int function, rt_pack arguments); /* a borrowed function, or RT_JOIN */
    rt_pack (*work_out_all)(rt_machine *m, int function, rt_pack arguments);

    rt_integer (*roll)(rt_machine *m, rt_integer faces);
    rt_integer (*spin)(rt_machine *m, rt_table *weights);
    rt_word (*take)(rt_machine *m, rt_table *bag);
    rt_word (*choose)(rt_machine *m, rt_word side, rt_table *options, rt_word tag);
    void (*count)(rt_machine *m, rt_word name, rt_integer amount);
    void (*dice)(rt_machine *m, rt_integer count, rt_word faces, rt_table *results);
    rt_integer (*dice_sum)(rt_machine *m, rt_integer count, rt_word faces);
    void (*deal)(rt_machine *m, rt_table *bag, rt_integer count, rt_table *drawn);
    void (*shuffle)(rt_machine *m, rt_table *list);
} rt_host;

struct rt_machine {
    char *next, *end; /* of the free heap */
    long fuel;        /* instructions that the step may still run */
    int depth;        /* of the calls that may recurse */
    int result_count;
    rt_word second_result;
    unsigned long stack_floor; /* the address below which no function may recurse */
    rt_word no_items;
    rt_memo *memo;
    const rt_spelling *const *spellings; /* by the numbers of the texts */
    /* Tables are made with this epoch. It is higher within a strategy or a view, where older tables must stay as they
     * are; a write to one asks the host first. */
    unsigned short epoch;
    short dirty;   /* a write may have made the state invalid */
    long headroom; /* new tables that may yet be nested in the state before it could be too deep */
    rt_host host;
    unsigned long constants[RT_MOST_CONSTANTS]; /* not rt_word, so that the compiler knows that no write hits them */
    rt_word characters[256];                    /* texts of one byte, or nil for one that is not known yet */
};

RT_INLINE void rt_pay(rt_machine *m, long instructions) {
    if (RT_RARELY((m->fuel -= instructions) < 0)) m->host.exhaust(m);
}

/* The first limit keeps within Lua's stack, and the second within the thread's. */
#define rt_too_deep(m, weight)                                                                                         \
    (((m)->depth += (weight)) > RT_MOST_DEPTH || (unsigned long)__builtin_frame_address(0) < (m)->stack_floor)

RT_INLINE void *rt_allocate(rt_machine *m, unsigned long words) {
    char *block = m->next;
    if (RT_RARELY((unsigned long)(m->end - block) < words * 8)) return m->host.allocate(m, words * 8);
    m->next = block + words * 8;
    return block;
}

RT_INLINE rt_word rt_wide(rt_machine *m, rt_integer integer) {
    if (RT_RARELY(!rt_is_integer(rt_small(integer)))) m->host.fail(m, 0, 0);
    return rt_small(integer);
}

RT_INLINE rt_word *rt_new_cell(rt_machine *m, rt_word content) {
    rt_word *cell = rt_allocate(m, 1);
    *cell = content;
    return cell;
}

RT_INLINE rt_word rt_box_real(rt_machine *m, double real) {
    return rt_tagged(rt_new_cell(m, rt_bits_of_real(real)), RT_REAL);
}

RT_INLINE rt_word rt_box_mixed(rt_machine *m, rt_mixed value) {
    return value.word == RT_REAL ? rt_box_real(m, value.real) : value.word;
}

static inline int rt_mixed_equal(rt_machine *m, rt_mixed a, rt_mixed b) {
    if (a.word != RT_REAL && b.word != RT_REAL) return a.word == b.word;
    if (a.word == b.word) return a.real == b.real;
    if (!rt_is_integer(a.word | b.word)) return 0;
    if (!rt_comparable(rt_mixed_real(a), rt_mixed_real(b))) m->host.fail(m, 0, 0);
    return rt_mixed_real(a) == rt_mixed_real(b);
}

RT_INLINE rt_table *rt_new_table(rt_machine *m, unsigned layout, unsigned slots, unsigned capacity) {
    rt_table *table = rt_allocate(m, sizeof(rt_table) / 8 + slots + (capacity > 0 ? capacity + 1 : 0));
    *table = (rt_table){.items = capacity > 0 ? table->slots + slots : &m->no_items,
                        .capacity = capacity,
                        .layout = (unsigned short)layout,
                        .epoch = (unsigned char)m->epoch};
    for (unsigned slot = 0; slot < slots + (capacity > 0); slot++) table->slots[slot] = RT_NIL;
    return table;
}

RT_INLINE void rt_check_writable(rt_machine *m, rt_table *table) {
    if (RT_RARELY(table->epoch < m->epoch)) m->host.unlock(m, table);
}

/* Before a table is put where the state may reach it; `key` is nil for a new place. One that was never stored cannot
 * be in the state twice, and makes it deeper by one level at most, since its own tables were counted as it got them. */
RT_INLINE void rt_note_stored(rt_machine *m, const rt_table *holder, rt_word key, rt_word value, int may_be_deep) {
    rt_table *stored = rt_table_of(value);
    if (stored->mark == RT_MARK_NEW) {
        stored->mark = RT_MARK_STORED;
        m->headroom -= may_be_deep;
    } else if (!m->dirty && stored->mark != RT_MARK_CONSTANT) {
        m->dirty = key == RT_NIL || m->host.get(m, holder, key) != value;
    }
}

RT_INLINE void rt_set_item(rt_machine *m, rt_table *table, rt_integer key, rt_word value) {
    if (value != RT_NIL && (rt_word)key <= table->size && table->items[key] != RT_NIL)
        table->items[key] = value;
    else if (value != RT_NIL && key == table->size + 1LL && key <= table->capacity)
        table->items[table->size = (unsigned)key] = value;
    else
        m->host.set_item(m, table, key, value);
}

RT_INLINE void rt_append(rt_machine *m, rt_table *list, rt_word value) {
    if (RT_RARELY(list->holes || value == RT_NIL || list->size == list->capacity))
        m->host.set_item(m, list, rt_length(list) + 1, value);
    else
        list->items[++list->size] = value;
}

RT_INLINE rt_word rt_pop(rt_machine *m, rt_table *list) {
    if (RT_RARELY(list->holes || list->size == 0)) return m->host.remove(m, list, rt_length(list));
    rt_word last = list->items[list->size];
    list->items[list->size--] = RT_NIL;
    return last;
}

/* The host's sort, written out so that the C compiler can inline a known order. */
RT_INLINE void rt_sort(rt_machine *m, rt_table *list, rt_word order, rt_entry_point *compare) {
    rt_word *items = list->items;
    unsigned size = list->size;
    unsigned char epoch = list->epoch;
    if (size > RT_SHORT_LIST || list->holes || epoch < m->epoch || m->depth > RT_MOST_DEPTH - RT_CALLBACK_DEPTH) {
        m->host.sort(m, list, order);
        return;
    }
    list->epoch = 0;
    m->depth += RT_CALLBACK_DEPTH;
    for (unsigned next = 2; next <= size; next++) {
        rt_word moved = items[next];
        for (unsigned i = next; i > 1; i--) {
            rt_word pair[] = {moved, items[i - 1]};
            if (compare(m, rt_closure_of(order), (rt_pack){pair, 2}) <= RT_FALSE) break;
            items[i] = pair[1];
            items[i - 1] = moved;
        }
    }
    m->depth -= RT_CALLBACK_DEPTH;
    list->epoch = epoch;
    rt_pay(m, size + RT_COMPARISON_COST * size * size / 2);
}

/* `slots` has, for each of the first `named` texts, its slot plus 1, or 0. */
RT_INLINE rt_word rt_get_text(const rt_table *table, rt_word key, const unsigned char *slots, unsigned named) {
    unsigned number = rt_text_place(key);
    if (number < named && slots[number]) return table->slots[slots[number] - 1];
    return table->hash ? rt_probe(table->hash, key, number)->value : RT_NIL;
}

RT_INLINE void rt_set_text(rt_machine *m, rt_table *table, rt_word key, const unsigned char *slots, unsigned named,
                           rt_word value) {
    unsigned number = rt_text_place(key);
    if (number < named && slots[number]) {
        table->slots[slots[number] - 1] = value;
        return;
    }
    rt_entry *entry = table->hash ? rt_probe(table->hash, key, number) : 0;
    if (entry && entry->key == key)
        entry->value = value;
    else
        m->host.set(m, table, key, value);
}

#define rt_memo_call(function, count) ((unsigned)(function) << 8 | (unsigned)(count))

/* No product waits for another, and those of literals fold away. */
RT_INLINE unsigned rt_memo_place(int function, rt_pack arguments) {
    const rt_word odd = 0x9E3779B97F4A7C15ULL;
    rt_word weight = odd, hash = (rt_word)function * 0xD6E8FEB86659FD93ULL;
#pragma GCC unroll 6
    for (int i = 0; i < arguments.count; i++, weight *= odd) hash += arguments.items[i] * weight;
    return (unsigned)(hash >> (64 - RT_MEMO_BITS));
}

/* A call is in its own place, `way` 0, unless another has moved it to the neighbouring one. */
RT_INLINE const rt_memo *rt_recall(rt_machine *m, int function, rt_pack arguments, unsigned way) {
    if (arguments.count > RT_MEMO_ARGUMENTS) return 0;
    const rt_memo *entry = &m->memo[rt_memo_place(function, arguments) ^ way];
    rt_word differences = entry->call ^ rt_memo_call(function, arguments.count);
#pragma GCC unroll 6
    for (int i = 0; i < arguments.count; i++) differences |= entry->arguments[i] ^ arguments.items[i];
    if (RT_RARELY(differences)) return 0;
    m->fuel -= entry->cost;
    return entry;
}

RT_INLINE rt_word rt_work_out(rt_machine *m, int function, rt_pack arguments) {
    const rt_memo *entry = rt_recall(m, function, arguments, 0);
    return entry ? entry->result : m->host.work_out(m, function, arguments);
}

#define rt_spelling_of(m, word) ((m)->spellings[rt_text_place(word)])

/* The byte at a position from 1, or -1 unless these are a text and an integer within it. */
RT_INLINE int rt_byte_at(const rt_machine *m, rt_word text, rt_word position) {
    if (RT_RARELY(!rt_has_tag(text, RT_TEXT))) return -1;
    const rt_spelling *spelling = rt_spelling_of(m, text);
    return position - rt_small(1) < spelling->length ? spelling->bytes[position - rt_small(1)] : -1;
}

/* With at most two arguments. */
RT_INLINE rt_word rt_byte(rt_machine *m, int function, rt_pack arguments) {
    int byte = arguments.count > 0
                   ? rt_byte_at(m, arguments.items[0], arguments.count > 1 ? arguments.items[1] : rt_small(1))
                   : -1;
    m->fuel--;
    return RT_RARELY(byte < 0) ? m->host.work_out(m, function, arguments) : rt_small(byte);
}

/* With places for three arguments. */
RT_INLINE rt_word rt_sub(rt_machine *m, int function, rt_pack arguments) {
    const rt_word *given = arguments.items;
    int byte = given[1] == given[2] ? rt_byte_at(m, given[0], given[1]) : -1;
    if (byte < 0) return rt_work_out(m, function, arguments);
    return RT_RARELY(m->characters[byte] == RT_NIL) ? m->host.work_out(m, function, arguments) : m->characters[byte];
}

RT_INLINE int rt_less(rt_machine *m, rt_word a, rt_word b, int or_equal) {
    if (rt_has_tag(a, RT_TEXT) && rt_has_tag(b, RT_TEXT)) {
        rt_word left = rt_spelling_of(m, a)->prefix, right = rt_spelling_of(m, b)->prefix;
        if (left != right) return left < right;
    }
    return m->host.less(m, a, b, or_equal);
}

/* The pair after the key `last`; its value is nil at the end. */
RT_INLINE rt_entry rt_next_pair(rt_machine *m, rt_iterator *walk, const rt_table *table, rt_word last) {
    const rt_pair *at = last == RT_NIL ? walk->first : walk->at;
    if (RT_RARELY(table != walk->table || (last != RT_NIL && (at == walk->first || at[-1].key != last))))
        m->host.fail(m, 0, 0);
    int moved = table->items != walk->items || table->hash != walk->hash;
    for (; at < walk->end; at++) {
        rt_word value = RT_RARELY(moved) ? m->host.get(m, table, at->key) : *at->cell;
        if (RT_RARELY(value == RT_NIL)) continue;
        walk->at = at + 1;
        return (rt_entry){at->key, value};
    }
    return (rt_entry){RT_NIL, RT_NIL};
}

#endif
