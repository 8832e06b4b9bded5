#include "games/script/compile/runtime/pairs.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_KEYS = 128, KEY_BYTES_AN_INSTRUCTION = 64, MOST_FOR_NEXT = 256 };

static int rank_of(rt_word key) {
    return rt_is_integer(key) ? 0 : rt_has_tag(key, RT_TEXT) ? 1 : key <= RT_TRUE ? 2 : 3;
}

static inline bool goes_before(const machine *m, rt_word a, rt_word b) {
    if (rt_has_tag(a, RT_TEXT) && rt_has_tag(b, RT_TEXT))
        return texts_compare(text_of(&m->texts, a), text_of(&m->texts, b)) < 0;
    int left = rank_of(a), right = rank_of(b);
    if (left != right) return left < right;
    return left == 0 ? rt_integer_of(a) < rt_integer_of(b) : a < b;
}

typedef struct {
    const machine *m;
    const rt_hash *hash;
} sorting;

static int compare_places(const void *left, const void *right, void *context) {
    const sorting *sort = context;
    rt_word a = sort->hash->entries[*(const unsigned *)left].key, b = sort->hash->entries[*(const unsigned *)right].key;
    return a == b ? 0 : goes_before(sort->m, a, b) ? -1 : 1;
}

/* The order is kept, so a bag is sorted once. A constant's is settled before threads share it. */
static void put_in_order(const machine *m, rt_hash *hash) {
    if (hash->used - hash->ordered > FEW_KEYS) {
        qsort_r(hash->order, hash->used, sizeof *hash->order, compare_places, &(sorting){m, hash});
        hash->ordered = hash->used;
    }
    for (; hash->ordered < hash->used; hash->ordered++) {
        unsigned moved = hash->order[hash->ordered], low = 0, high = hash->ordered;
        while (low < high) {
            unsigned middle = (low + high) / 2;
            bool before = goes_before(m, hash->entries[moved].key, hash->entries[hash->order[middle]].key);
            low = before ? low : middle + 1;
            high = before ? middle : high;
        }
        memmove(hash->order + low + 1, hash->order + low, (hash->ordered - low) * sizeof *hash->order);
        hash->order[low] = moved;
    }
}

static inline rt_pair *add_pair(rt_pair *out, rt_word key, const rt_word *cell) {
    *out = (rt_pair){key, (rt_word *)cell};
    return out + (*cell != RT_NIL);
}

static inline rt_pair *add_items(rt_pair *out, const rt_table *table) {
    rt_word *items = table->items;
    size_t size = table->size;
    if (table->holes > 0 || items[0] != RT_NIL) {
        for (size_t key = 0; key <= size; key++) out = add_pair(out, rt_small(key), &items[key]);
        return out;
    }
    for (size_t key = 1; key <= size; key++) *out++ = (rt_pair){rt_small(key), &items[key]};
    return out;
}

static rt_pair *add_with_hash(machine *m, rt_pair *out, const rt_table *table) {
    const table_layout *layout = &m->layouts[table->layout];
    rt_hash *hash = table->hash;
    if (hash->ordered < hash->used) put_in_order(m, hash);
    unsigned slot = 0, i = 0;
    for (; i < hash->used; i++) {
        const rt_entry *entry = &hash->entries[hash->order[i]];
        if (!rt_is_integer(entry->key) || rt_integer_of(entry->key) > 0) break;
        out = add_pair(out, entry->key, &entry->value);
    }
    for (out = add_items(out, table); i < hash->used && slot < layout->slot_count; i++) {
        const rt_entry *entry = &hash->entries[hash->order[i]];
        for (; slot < layout->slot_count && goes_before(m, layout->slots[slot].key, entry->key); slot++)
            out = add_pair(out, layout->slots[slot].key, &table->slots[slot]);
        out = add_pair(out, entry->key, &entry->value);
    }
    for (const unsigned *place = hash->order + i, *end = hash->order + hash->used; place < end; place++)
        if (hash->entries[*place].value != RT_NIL)
            *out++ = (rt_pair){hash->entries[*place].key, &hash->entries[*place].value};
    for (; slot < layout->slot_count; slot++) out = add_pair(out, layout->slots[slot].key, &table->slots[slot]);
    return out;
}

RT_INLINE pair_list list_pairs(machine *m, const rt_table *table) {
    const table_layout *layout = &m->layouts[table->layout];
    size_t most = (size_t)table->size + 2 + layout->slot_count + (table->hash != NULL ? table->hash->used : 0);
    rt_pair *first = machine_allocate(m, most * sizeof *first), *out = first;
    if (table->hash != NULL) {
        out = add_with_hash(m, out, table);
        machine_require(m, out == first || rank_of(out[-1].key) < 3);
    } else {
        out = add_items(out, table);
        for (unsigned slot = 0, count = layout->slot_count; slot < count; slot++)
            if (table->slots[slot] != RT_NIL)
                *out++ = (rt_pair){layout->slots[slot].key, (rt_word *)&table->slots[slot]};
    }
    m->core.next = (char *)out;
    return (pair_list){first, (size_t)(out - first)};
}

pair_list pairs_of(machine *m, const rt_table *table) { return list_pairs(m, table); }

/* Lua also has a limit on the empty places that it passes, which the last term stands for. */
inline void pairs_charge(machine *m, const rt_table *table, size_t count) {
    size_t each = (1 + m->longest_text / KEY_BYTES_AN_INSTRUCTION) * (size_t)(65 - __builtin_clzll(count | 8));
    machine_charge(m, count * each + 1 + table->capacity + (table->hash != NULL ? table->hash->mask : 0));
}

static rt_word start_pairs(rt_machine *core, rt_table *table, rt_word function) {
    machine *m = machine_of(core);
    pair_list list = is_constant(table) ? constant_of(table)->pairs : list_pairs(m, table);
    rt_iterator *walk = machine_allocate(m, sizeof *walk);
    *walk = (rt_iterator){function, table, table->items, table->hash, list.pairs, list.pairs, list.pairs + list.count};
    pairs_charge(m, table, list.count);
    return rt_tagged(walk, RT_FUNCTION);
}

/* Takes the entry if its key lies between `last`, which may be nil, and the best so far. */
static inline void consider(machine *m, rt_entry *best, rt_word last, rt_entry entry) {
    if (entry.value == RT_NIL) return;
    machine_require(m, rank_of(entry.key) < 3);
    if (last != RT_NIL && !goes_before(m, last, entry.key)) return;
    if (best->key == RT_NIL || goes_before(m, entry.key, best->key)) *best = entry;
}

static rt_entry next(rt_machine *core, rt_table *table, rt_word key) {
    machine *m = machine_of(core);
    if (rt_has_tag(key, RT_REAL)) key = rt_wide(core, machine_whole(m, key));
    const table_layout *layout = &m->layouts[table->layout];
    const rt_hash *hash = table->hash;
    size_t most = (size_t)table->size + 1 + layout->slot_count + (hash != NULL ? hash->used : 0);
    machine_require(m, key == RT_NIL || rank_of(key) < 3);
    if (key != RT_NIL && most > MOST_FOR_NEXT) {
        pair_list list = pairs_of(m, table);
        machine_require(m, list.count <= MOST_FOR_NEXT);
        machine_release(m, list.pairs);
    }
    machine_charge(m, 1 + most + table->capacity + (hash != NULL ? hash->mask : 0));
    rt_entry best = {0};
    if (key == RT_NIL || rt_is_integer(key)) {
        rt_word item = key == RT_NIL || rt_integer_of(key) < 0 ? 0 : (rt_word)rt_integer_of(key) + 1;
        while (item <= table->size && table->items[item] == RT_NIL) item++;
        if (item <= table->size) best = (rt_entry){rt_small(item), table->items[item]};
    }
    for (unsigned slot = 0; slot < layout->slot_count && best.key == RT_NIL; slot++)
        consider(m, &best, key, (rt_entry){layout->slots[slot].key, table->slots[slot]});
    for (unsigned i = 0; hash != NULL && i < hash->used; i++) consider(m, &best, key, hash->entries[hash->order[i]]);
    return best;
}

void pairs_fill_host(rt_host *host) {
    host->pairs = start_pairs;
    host->next = next;
}
