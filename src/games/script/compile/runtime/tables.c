#include "games/script/compile/runtime/tables.h"

#include <string.h>

enum {
    ALWAYS_AN_ITEM = 128, /* a key up to this is kept among the items, however few there are */
    SPARSEST = 8,         /* beyond it, places for each one that is filled */
    SMALL_CAPACITY = 15,
    FIRST_HASH = 8,
    MOST_SPREAD = 256,
    WORDS_AN_INSTRUCTION = 8
};

static unsigned place_of(rt_word key) { return rt_has_tag(key, RT_TEXT) ? rt_text_place(key) : rt_mixed_place(key); }

static rt_entry *entry_of(rt_hash *hash, rt_word key) { return rt_probe(hash, key, place_of(key)); }

static rt_word *slot_of(const machine *m, const rt_table *table, rt_word key) {
    if (!rt_has_tag(key, RT_TEXT) || rt_text_place(key) >= m->named_texts) return NULL;
    unsigned slot = m->layouts[table->layout].slot_of[rt_text_place(key)];
    return slot > 0 ? (rt_word *)&table->slots[slot - 1] : NULL;
}

rt_word table_get(rt_machine *core, const rt_table *table, rt_word key) {
    if (rt_has_tag(key, RT_REAL)) {
        if (!rt_is_whole(rt_real_of(key))) return RT_NIL;
        key = rt_wide(core, (rt_integer)rt_real_of(key));
    }
    if (rt_is_integer(key) && (rt_word)rt_integer_of(key) <= table->size) return table->items[rt_integer_of(key)];
    const rt_word *slot = slot_of(machine_of(core), table, key);
    if (slot != NULL) return *slot;
    return table->hash != NULL ? entry_of(table->hash, key)->value : RT_NIL;
}

static void add_entry(rt_hash *hash, rt_entry *place, rt_entry entry) {
    *place = entry;
    hash->order[hash->used++] = (unsigned)(place - hash->entries);
}

static void rehash(machine *m, rt_table *table, size_t size) {
    const rt_hash *old = table->hash;
    rt_hash *hash = machine_allocate(m, sizeof *hash + size * sizeof(rt_entry) + size / 2 * sizeof(unsigned));
    *hash = (rt_hash){.mask = (unsigned)size - 1, .order = (unsigned *)(hash->entries + size)};
    memset(hash->entries, 0, size * sizeof(rt_entry));
    for (unsigned i = 0; old != NULL && i < old->used; i++) {
        rt_entry entry = old->entries[old->order[i]];
        if (entry.value == RT_NIL) continue;
        add_entry(hash, entry_of(hash, entry.key), entry);
        hash->ordered += i < old->ordered;
    }
    hash->positives = old != NULL ? old->positives : 0;
    table->hash = hash;
}

static void grow_hash(machine *m, rt_table *table) {
    size_t live = 0, size = FIRST_HASH;
    for (unsigned i = 0; table->hash != NULL && i < table->hash->used; i++)
        live += table->hash->entries[table->hash->order[i]].value != RT_NIL;
    while (size < 3 * live + 1) size *= size < MOST_SPREAD / 2 ? 4 : 2;
    rehash(m, table, size);
}

static bool has_collision(const rt_hash *hash) {
    for (unsigned i = 0; i < hash->used; i++)
        if ((place_of(hash->entries[hash->order[i]].key) & hash->mask) != hash->order[i]) return true;
    return false;
}

void table_spread(machine *m, rt_table *table) {
    while (table->hash != NULL && table->hash->mask + 1 < MOST_SPREAD && has_collision(table->hash))
        rehash(m, table, 2 * ((size_t)table->hash->mask + 1));
}

static void set_in_hash(machine *m, rt_table *table, rt_word key, rt_word value) {
    rt_entry *entry = table->hash != NULL ? entry_of(table->hash, key) : NULL;
    if (entry == NULL || entry->key == RT_NIL) {
        if (value == RT_NIL) return;
        if (entry == NULL || 2 * table->hash->used > table->hash->mask) {
            grow_hash(m, table);
            entry = entry_of(table->hash, key);
        }
        add_entry(table->hash, entry, (rt_entry){key, RT_NIL});
    }
    if (rt_is_integer(key) && rt_integer_of(key) > 0) {
        machine_require(m, rt_integer_of(key) != (rt_integer)1 << 62); /* so that a length fits in a word */
        unsigned change = (unsigned)(value != RT_NIL) - (unsigned)(entry->value != RT_NIL); /* it may wrap */
        table->holes += change;
        table->hash->positives += change;
    }
    entry->value = value;
}

static void trim(rt_table *table) {
    for (; table->size > 0 && table->items[table->size] == RT_NIL; table->size--) table->holes--;
}

static inline void set_among_items(machine *m, rt_table *table, unsigned key, rt_word value) {
    unsigned size = table->size;
    if (key > size) {
        if (value == RT_NIL) return;
        for (unsigned gap = size + 1; gap < key; gap++) table->items[gap] = RT_NIL;
        table->items[key] = value;
        table->holes += key - size - 1;
        table->size = key;
        machine_charge(m, (key - size) / WORDS_AN_INSTRUCTION); /* it covers trimming them again too */
        return;
    }
    if (key > 0) table->holes += (unsigned)(value == RT_NIL) - (unsigned)(table->items[key] == RT_NIL);
    table->items[key] = value;
    if (key == size) trim(table);
}

void table_reserve(machine *m, rt_table *table, size_t last) {
    if (last <= table->capacity && table->capacity > 0) return;
    if (last > m->most_heap) machine_hand_back(m, REASON_MEMORY);
    size_t capacity = table->capacity < SMALL_CAPACITY / 2 ? SMALL_CAPACITY : 2 * (size_t)table->capacity + 1;
    if (capacity < 4 * SMALL_CAPACITY && table->capacity >= SMALL_CAPACITY / 2) capacity = 2 * capacity + 1;
    if (capacity < last) capacity = last;
    rt_word *items = rt_allocate(&m->core, capacity + 1);
    table->items = memcpy(items, table->items, ((size_t)table->size + 1) * sizeof *items);
    table->capacity = (unsigned)capacity;
    for (unsigned i = 0; table->hash != NULL && table->hash->positives > 0 && i < table->hash->used; i++) {
        rt_entry entry = table->hash->entries[table->hash->order[i]];
        if (!rt_is_integer(entry.key) || (rt_word)rt_integer_of(entry.key) > capacity) continue;
        if (entry.value == RT_NIL) continue;
        set_in_hash(m, table, entry.key, RT_NIL);
        set_among_items(m, table, (unsigned)rt_integer_of(entry.key), entry.value);
    }
}

void table_set_item(rt_machine *core, rt_table *table, rt_integer key, rt_word value) {
    machine *m = machine_of(core);
    if (RT_RARELY((rt_word)key > table->capacity || table->capacity == 0)) {
        size_t filled = (size_t)table->size + (table->hash != NULL ? 2 * table->hash->positives : 0) - table->holes;
        if (value == RT_NIL || (rt_word)key > ALWAYS_AN_ITEM + SPARSEST * filled) {
            set_in_hash(m, table, rt_wide(core, key), value);
            return;
        }
        table_reserve(m, table, (size_t)key);
    }
    set_among_items(m, table, (unsigned)key, value);
}

void table_set(rt_machine *core, rt_table *table, rt_word key, rt_word value) {
    machine *m = machine_of(core);
    if (rt_has_tag(key, RT_REAL) && !rt_is_whole(rt_real_of(key))) machine_hand_back(m, REASON_FRACTION_KEY);
    rt_word *slot = slot_of(m, table, key);
    if (slot != NULL)
        *slot = value;
    else if (kind_of(key) & KIND_NUMBER)
        table_set_item(core, table, machine_whole(m, key), value);
    else
        set_in_hash(m, table, key, value);
}

static void set_items(rt_machine *core, rt_table *table, rt_integer first, rt_pack values) {
    if (values.count > 0) table_reserve(machine_of(core), table, (size_t)(first + values.count - 1));
    for (int i = 0; i < values.count; i++) rt_set_item(core, table, first + i, values.items[i]);
}

/* Of a new table, whose items were stored without a look at them. */
static void count_holes(rt_table *table) {
    for (unsigned key = 1; key <= table->size; key++) table->holes += table->items[key] == RT_NIL;
    trim(table);
}

bool table_has_names(const machine *m, const rt_table *table) {
    for (unsigned slot = 0; slot < m->layouts[table->layout].slot_count; slot++)
        if (table->slots[slot] != RT_NIL) return true;
    for (unsigned i = 0; table->hash != NULL && i < table->hash->used; i++)
        if (table->hash->entries[table->hash->order[i]].value != RT_NIL) return true;
    return false;
}

void tables_fill_host(rt_host *host) {
    host->get = table_get;
    host->set = table_set;
    host->set_item = table_set_item;
    host->set_items = set_items;
    host->count_holes = count_holes;
}
