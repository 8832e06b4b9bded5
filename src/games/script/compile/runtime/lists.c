#include "games/script/compile/runtime/lists.h"

#include <math.h>
#include <string.h>

#include "games/script/compile/runtime/tables.h"

enum { MOST_UNPACKED = 10000, LONGEST_RANGE = 1 << 24 };

size_t lists_charge_range(machine *m, rt_integer first, rt_integer last) {
    if (last < first) return 0;
    rt_word steps = (rt_word)last - (rt_word)first;
    if (steps > LONGEST_RANGE) machine_hand_back(m, REASON_INSTRUCTIONS);
    machine_charge(m, steps);
    return steps + 1;
}

static void insert(rt_machine *core, rt_table *list, rt_integer position, rt_word value) {
    rt_integer length = rt_length(list);
    machine_require(machine_of(core), position >= 1 && position <= length + 1);
    lists_charge_range(machine_of(core), position, length);
    if (list->holes == 0 && value != RT_NIL) {
        table_reserve(machine_of(core), list, (size_t)length + 1);
        for (rt_integer i = list->size++; i >= position; i--) list->items[i + 1] = list->items[i];
        list->items[position] = value;
        return;
    }
    for (rt_integer i = length; i >= position; i--) rt_set_item(core, list, i + 1, rt_get_item(list, i));
    rt_set_item(core, list, position, value);
}

static rt_word remove_at(rt_machine *core, rt_table *list, rt_integer position) {
    rt_integer length = rt_length(list);
    machine_require(machine_of(core), position == length || (position >= 1 && position - 1 <= length));
    lists_charge_range(machine_of(core), position, length);
    rt_word removed = rt_get_item(list, position);
    if (list->holes == 0 && position >= 1 && position <= length) {
        for (; position < length; position++) list->items[position] = list->items[position + 1];
        list->items[list->size--] = RT_NIL;
        return removed;
    }
    for (; position < length; position++) rt_set_item(core, list, position, rt_get_item(list, position + 1));
    rt_set_item(core, list, position, RT_NIL);
    return removed;
}

static void move(rt_machine *core, rt_table *from, rt_integer first, rt_integer last, rt_integer place, rt_table *to) {
    rt_integer count = (rt_integer)lists_charge_range(machine_of(core), first, last);
    if (count == 0) return;
    machine_require(machine_of(core), place <= INT64_MAX - count + 1);
    rt_check_writable(core, to);
    bool backwards = place > first && place <= last;
    for (rt_integer done = 0; done < count; done++) {
        rt_integer i = backwards ? count - 1 - done : done;
        rt_set_item(core, to, place + i, rt_get_item(from, first + i));
    }
}

static rt_pack unpack(rt_machine *core, rt_table *list, rt_integer first, rt_integer last) {
    size_t count = lists_charge_range(machine_of(core), first, last);
    machine_require(machine_of(core), count <= MOST_UNPACKED);
    rt_word *items = rt_allocate(core, count);
    for (size_t i = 0; i < count; i++) items[i] = rt_get_item(list, first + (rt_integer)i);
    return (rt_pack){items, (int)count};
}

static int less(rt_machine *core, rt_word a, rt_word b, int or_equal) {
    machine *m = machine_of(core);
    if (rt_is_integer(a) && rt_is_integer(b))
        return or_equal ? rt_integer_of(a) <= rt_integer_of(b) : rt_integer_of(a) < rt_integer_of(b);
    if (rt_has_tag(a, RT_TEXT) && rt_has_tag(b, RT_TEXT))
        return texts_compare(text_of(&m->texts, a), text_of(&m->texts, b)) < or_equal;
    machine_require(m, kind_of(a) & KIND_NUMBER && kind_of(b) & KIND_NUMBER);
    double left = rt_mixed_real(rt_mixed_of(a)), right = rt_mixed_real(rt_mixed_of(b));
    machine_require(m, kind_of(a) == kind_of(b) || rt_comparable(left, right));
    return or_equal ? left <= right : left < right;
}

typedef struct {
    machine *m;
    rt_word order, *items, *spare;
    size_t comparisons;
} sorter;

static inline bool goes_first(sorter *sort, rt_word a, rt_word b) {
    sort->comparisons++;
    if (sort->order == RT_NIL)
        return rt_is_integer(a) && rt_is_integer(b) ? rt_integer_of(a) < rt_integer_of(b)
                                                    : less(&sort->m->core, a, b, 0);
    return machine_call(sort->m, sort->order, (rt_word[]){a, b}, 2) > RT_FALSE;
}

static void insertion_sort(sorter *sort, size_t first, size_t last) {
    rt_word *items = sort->items;
    for (size_t next = first + 1; next <= last; next++) {
        rt_word moved = items[next];
        for (size_t i = next; i > first && goes_first(sort, moved, items[i - 1]); i--) {
            items[i] = items[i - 1];
            items[i - 1] = moved;
        }
    }
}

/* Equal integers cannot be told apart, so they may be sorted without a branch to mispredict. */
static bool sort_integers(sorter *sort, size_t first, size_t last) {
    rt_word *items = sort->items;
    for (size_t i = first; i <= last; i++)
        if (!rt_is_integer(items[i])) return false;
    for (size_t next = first + 1; next <= last; next++) {
        rt_integer moved = rt_integer_of(items[next]);
        for (size_t i = next; i > first; i--) {
            rt_integer other = rt_integer_of(items[i - 1]);
            items[i] = rt_small(other > moved ? other : moved);
            moved = other > moved ? moved : other;
        }
        items[first] = rt_small(moved);
        sort->comparisons += next - first;
    }
    return true;
}

static void merge_sort(sorter *sort, size_t first, size_t last) {
    if (last - first < RT_SHORT_LIST) {
        if (sort->order != RT_NIL || !sort_integers(sort, first, last)) insertion_sort(sort, first, last);
        return;
    }
    size_t half = (last - first + 1) / 2, right = first + half;
    merge_sort(sort, first, right - 1);
    merge_sort(sort, right, last);
    rt_word *items = sort->items, *spare = memcpy(sort->spare, items + first, half * sizeof *items);
    for (size_t left = 0, place = first; left < half; place++)
        items[place] = right <= last && goes_first(sort, items[right], spare[left]) ? items[right++] : spare[left++];
}

/* The list counts as a constant meanwhile, so an order that changes it is handed back. */
static void sort_list(rt_machine *core, rt_table *list, rt_word order) {
    machine *m = machine_of(core);
    size_t length = lists_charge_range(m, 1, rt_length(list));
    if (length < 2) return;
    machine_require(m, length <= list->size);
    for (size_t i = 1; list->holes > 0 && i <= length; i++) machine_require(m, list->items[i] != RT_NIL);
    rt_check_writable(core, list);
    sorter sort = {m, order, list->items, length > RT_SHORT_LIST ? rt_allocate(core, length / 2) : NULL, 0};
    unsigned char epoch = list->epoch;
    list->epoch = 0;
    if ((core->depth += RT_CALLBACK_DEPTH) > RT_MOST_DEPTH) machine_hand_back(m, REASON_DEPTH);
    merge_sort(&sort, 1, length);
    core->depth -= RT_CALLBACK_DEPTH;
    list->epoch = epoch;
    machine_charge(m, RT_COMPARISON_COST * sort.comparisons);
}

static rt_word extreme(rt_machine *core, rt_pack values, int greatest) {
    machine_require(machine_of(core), values.count > 0 && kind_of(values.items[0]) & KIND_NUMBER);
    rt_word best = values.items[0];
    for (const rt_word *next = values.items + 1; next < values.items + values.count; next++)
        if (greatest ? less(core, best, *next, 0) : less(core, *next, best, 0)) best = *next;
    return best;
}

static double evaluate(rt_real_function function, double a, double b) {
    switch (function) {
    case RT_EXP: return exp(a);
    case RT_LOG: return log(a);
    case RT_SIN: return sin(a);
    case RT_COS: return cos(a);
    case RT_POWER: return pow(a, b);
    default: a = fmod(a, b); return (a > 0 ? b < 0 : a < 0 && b > 0) ? a + b : a;
    }
}

/* A game asks for the same few powers over and over. The function goes in plus 1, so that no empty entry matches. */
static double real_function(rt_machine *core, rt_real_function function, double a, double b) {
    rt_word first = rt_bits_of_real(a), second = rt_bits_of_real(b), hash = first + (second >> 20) + function;
    real_memo *entry = &machine_of(core)->reals[(hash ^ hash >> 32) * 0x9E3779B97F4A7C15ULL >> (64 - REAL_MEMO_BITS)];
    if (entry->function != function + 1 || entry->first != first || entry->second != second)
        *entry = (real_memo){function + 1, first, second, evaluate(function, a, b)};
    return entry->result;
}

void lists_fill_host(rt_host *host) {
    host->insert = insert;
    host->remove = remove_at;
    host->move = move;
    host->unpack = unpack;
    host->sort = sort_list;
    host->less = less;
    host->extreme = extreme;
    host->real_function = real_function;
}
