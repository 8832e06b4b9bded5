#include "engine/players/learned/features/encoder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How to read keys that are perhaps sides. The choice is made once for a path, so nesting does not multiply it. */
typedef enum { BOTH_WAYS, AS_SEATS, AS_THEY_ARE } reading;

enum { MAX_INDEXED_SPAN = 24, MAX_COUNTED = 8, MAX_FEATURES_PER_NODE = 16, MAX_FEATURES = 1 << 26 };

/* Skilled play can go far beyond the numbers that the survey saw, and one huge input would drown the rest. */
static const float MAX_AMOUNT = 12;

static void encode(learned_encoder *encoder, const ek_flat_node *node, uint32_t pattern, uint64_t name, reading way);

#define INLINE static inline __attribute__((always_inline))

static void enlarge(learned_encoder *encoder, size_t extra) {
    size_t capacity = 2 * (encoder->count + extra + ENCODER_SPARE);
    learned_feature *features =
        capacity < MAX_FEATURES ? realloc(encoder->features, capacity * sizeof *features) : NULL;
    encoder->failed |= features == NULL;
    if (features == NULL) return;
    encoder->features = features;
    encoder->capacity = (uint32_t)capacity;
}

INLINE void reserve(learned_encoder *encoder, size_t extra) {
    if (encoder->count + extra + ENCODER_SPARE >= encoder->capacity) enlarge(encoder, extra);
}

bool learned_encoder_open(learned_encoder *encoder, const learned_schema *schema) {
    encoder->schema = schema;
    reserve(encoder, 0);
    return !encoder->failed;
}

void learned_encoder_free(learned_encoder *encoder) { free(encoder->features); }

void learned_encoder_start(learned_encoder *encoder, size_t seat) {
    encoder->seat = seat;
    encoder->count = 0;
    if (encoder->schema->has_indexes) memset(encoder->indexed_count, 0, sizeof encoder->indexed_count);
}

INLINE void add_amount(learned_encoder *encoder, uint64_t name, float amount) {
    amount = amount < MAX_AMOUNT ? amount : MAX_AMOUNT;
    learned_encoder_add(encoder, name, amount > -MAX_AMOUNT ? amount : -MAX_AMOUNT, FEATURE_PLAIN);
}

static inline uint64_t seat_name(const learned_encoder *encoder, size_t side) {
    return learned_name(NAME_SEAT, learned_relative_seat(side, encoder->seat, encoder->schema->sides));
}

/* The seat that the value stands for, or else the value. */
static inline uint64_t turned(const learned_encoder *encoder, const learned_pattern *pattern, uint64_t value) {
    for (size_t side = 0; side < encoder->schema->sides; side++)
        if (pattern->marks[side] == value) return seat_name(encoder, side);
    return value;
}

static void encode_indexed(learned_encoder *encoder, const learned_pattern *index, int64_t key, uint64_t name) {
    if (key < 0 || key >= SCHEMA_MAX_INDEX) return;
    uint64_t digest = encoder->digest;
    for (size_t i = 0; i < encoder->indexed_count[key]; i++) {
        const learned_indexed *entry = &encoder->indexed[key][i];
        if (!learned_may_index(index, &encoder->schema->patterns[entry->pattern])) continue;
        reserve(encoder, ((size_t)entry->node->span + 1) * MAX_FEATURES_PER_NODE);
        encode(encoder, entry->node, entry->pattern, learned_name(name, entry->table), AS_SEATS);
    }
    encoder->digest = digest;
}

static void note_lead(learned_encoder *encoder, size_t lead, float number) {
    if (encoder->owner == encoder->seat) {
        encoder->leads[lead].own = number;
    } else if (encoder->owner != EK_MAX_SIDES && number > encoder->leads[lead].rival) {
        encoder->leads[lead].rival = number;
    }
}

/* How far the mover is ahead of its nearest rival, exactly while that is close. */
static void add_leads(learned_encoder *encoder, uint64_t root) {
    for (size_t i = 0; i < encoder->schema->lead_count; i++) {
        float lead = encoder->leads[i].own - encoder->leads[i].rival, scale = encoder->schema->lead_scales[i];
        if (!(lead > -1e15F && lead < 1e15F)) continue;
        uint64_t name = learned_name(root + NAME_LEAD, i);
        float steps = scale < 0.02F ? lead * scale * 16 : lead;
        steps = steps > 8 ? 6 + steps / 4 : steps < -8 ? steps / 4 - 6 : steps;
        learned_encoder_add(encoder, learned_name(name, (uint64_t)(int64_t)steps), 1, FEATURE_PLAIN);
        add_amount(encoder, learned_name(name, NAME_AMOUNT), lead * scale * 2);
    }
}

INLINE void encode_leaf(learned_encoder *encoder, const ek_flat_node *node, const learned_pattern *pattern,
                        uint64_t name) {
    uint64_t value = learned_atom(node->kind, node->value);
    if (pattern->lead != 0 && learned_is_number(node)) note_lead(encoder, pattern->lead - 1U, learned_number(node));
    if (pattern->has_usual && value == pattern->usual) return;
    uint64_t seen = pattern->value_seats == SEATS_NO ? value : turned(encoder, pattern, value);
    learned_feature_kind kind = pattern->is_remembered ? FEATURE_FACT : FEATURE_PLAIN;
    if (pattern->value_seats == SEATS_YES) {
        value = seen;
    } else if (seen != value) {
        learned_encoder_add(encoder, learned_name(name, seen), 1, kind);
    }
    encoder->digest += learned_digest(learned_name(name, value));
    if (learned_is_number(node) && pattern->value_seats != SEATS_YES) {
        add_amount(encoder, learned_name(name, NAME_AMOUNT), (learned_number(node) - pattern->centre) * pattern->scale);
        if (node->kind == EK_FLAT_INTEGER) value >>= pattern->coarseness;
    }
    learned_encoder_add(encoder, learned_name(name, value), pattern->value_weight, kind);
    if (pattern->is_index && node->kind == EK_FLAT_INTEGER) encode_indexed(encoder, pattern, node->value.integer, name);
}

INLINE void encode_value(learned_encoder *encoder, const ek_flat_node *node, uint32_t pattern, uint64_t name,
                         reading way) {
    if (node->kind == EK_FLAT_TABLE) {
        encode(encoder, node, pattern, name, way);
    } else {
        encode_leaf(encoder, node, &encoder->schema->patterns[pattern], name);
    }
}

static void encode_seat(learned_encoder *encoder, const ek_flat_node *entry, uint32_t pattern, size_t side,
                        uint64_t table, reading way) {
    const learned_pattern *own = &encoder->schema->patterns[pattern];
    bool is_sure = own->key_seats == SEATS_YES;
    if (is_sure || way != AS_THEY_ARE) {
        encoder->owner = side;
        encode(encoder, entry, pattern, learned_name(table + own->family, seat_name(encoder, side)),
               is_sure ? way : AS_SEATS);
        encoder->owner = EK_MAX_SIDES;
    }
    if (!is_sure && way != AS_SEATS)
        encode(encoder, entry, pattern, learned_name(table, learned_atom(entry->key_kind, entry->key)), AS_THEY_ARE);
}

/* `number` is the key's, which may be a side. */
INLINE void encode_entry(learned_encoder *encoder, const ek_flat_node *entry, uint32_t pattern, int64_t number,
                         uint64_t table, reading way) {
    if (encoder->schema->patterns[pattern].key_seats != SEATS_NO && (uint64_t)number - 1 < encoder->schema->sides) {
        encode_seat(encoder, entry, pattern, (size_t)number - 1, table, way);
    } else {
        encode_value(encoder, entry, pattern, learned_name(table, learned_atom(entry->key_kind, entry->key)), way);
    }
}

enum { MAX_BAG_KINDS = ENCODER_BAG_SLOTS / 2 };

/* Counts equal leaves in a small hash table. Lists the slots that it has used, and gives their number. */
INLINE size_t count_leaves(learned_bag *restrict bag, const ek_flat_node *item, const ek_flat_node *end,
                           uint32_t *restrict used) {
    size_t kinds = 0;
    for (; item < end && kinds < MAX_BAG_KINDS; item++) {
        uint64_t value = learned_atom(item->kind, item->value);
        size_t slot = learned_name(0, value) >> 56;
        /* A slot keeps its value once it is emptied, so the same few values soon stop here at once. */
        if (__builtin_expect(bag->values[slot] != value, 0)) {
            while (bag->values[slot] != value && bag->counts[slot] != 0) slot = (slot + 1) % ENCODER_BAG_SLOTS;
            bag->values[slot] = value;
        }
        used[kinds] = (uint32_t)slot;
        kinds += bag->counts[slot]++ == 0;
    }
    return kinds;
}

/* The first of a kind counts for more than each further one. */
INLINE float weight_of_count(uint32_t count) { return 0.5F + 0.25F * (float)(int)(count < 20 ? count : 20); }

static void add_bag_entry(learned_encoder *encoder, const learned_pattern *table, uint64_t bag, size_t slot) {
    const learned_pattern *items = &encoder->schema->patterns[table->items];
    uint64_t value = encoder->bag.values[slot];
    uint32_t count = encoder->bag.counts[slot];
    encoder->bag.counts[slot] = 0;
    uint64_t name = learned_name(bag, items->value_seats == SEATS_YES ? turned(encoder, items, value) : value);
    encoder->digest += learned_digest(name) * count;
    learned_encoder_add(encoder, name, weight_of_count(count), FEATURE_FACT);
    if (table->by_count)
        learned_encoder_add(encoder, learned_name(name, count < MAX_COUNTED ? count : MAX_COUNTED), 1, FEATURE_PLAIN);
    if (items->is_index && !table->by_position) encode_indexed(encoder, items, (int64_t)value, bag);
}

/* The same for a pile of cards, which is most of a large view, and has one feature for each kind. */
INLINE void add_plain_entries(learned_encoder *encoder, uint64_t bag, const uint32_t *used, size_t kinds) {
    learned_feature *features = encoder->features + encoder->count;
    uint64_t digest = 0;
    for (size_t i = 0; i < kinds; i++) {
        uint64_t name = learned_name(bag, encoder->bag.values[used[i]]);
        uint32_t count = encoder->bag.counts[used[i]];
        encoder->bag.counts[used[i]] = 0;
        digest += learned_digest(name) * count;
        features[i] = (learned_feature){name, weight_of_count(count), FEATURE_FACT};
    }
    encoder->digest += digest;
    encoder->count += (uint32_t)kinds;
}

/* It leaves the hash table empty again. */
static void encode_bag(learned_encoder *encoder, const ek_flat_node *first, const ek_flat_node *end,
                       const learned_pattern *table, uint64_t name) {
    const learned_pattern *items = &encoder->schema->patterns[table->items];
    uint32_t used[MAX_BAG_KINDS + 1];
    size_t kinds = count_leaves(&encoder->bag, first, end, used);
    bool is_plain = items->value_seats != SEATS_YES && !table->by_count && !items->is_index;
    if (is_plain && encoder->count + kinds < encoder->capacity) {
        add_plain_entries(encoder, name, used, kinds);
    } else {
        for (size_t i = 0; i < kinds; i++) add_bag_entry(encoder, table, name, used[i]);
    }
}

/* Tables in a bag share their paths, and each is also known as a whole. */
static void encode_records(learned_encoder *encoder, const ek_flat_node *first, const ek_flat_node *end,
                           uint32_t pattern, uint64_t name, reading way) {
    for (const ek_flat_node *item = first; item < end; item = ek_flat_next(item)) {
        uint64_t outer = encoder->digest;
        size_t start = encoder->count;
        encoder->digest = 0;
        encode(encoder, item, pattern, name, way);
        for (size_t i = start; i < encoder->count; i++) encoder->features[i].weight *= 0.5F;
        uint64_t whole = learned_name(encoder->digest, NAME_WHOLE);
        learned_encoder_add(encoder, whole, 0.75F, FEATURE_RARE);
        encoder->digest = outer + learned_digest(whole);
    }
}

static void note_indexes(learned_encoder *encoder, const ek_flat_node *first, const ek_flat_node *end, uint32_t pattern,
                         uint64_t table) {
    for (const ek_flat_node *item = first; item < end; item = ek_flat_next(item)) {
        int64_t key = item->key.integer;
        if (key < 0 || key >= SCHEMA_MAX_INDEX || item->span > MAX_INDEXED_SPAN) continue;
        if (encoder->indexed_count[key] < ENCODER_TABLES_PER_INDEX)
            encoder->indexed[key][encoder->indexed_count[key]++] = (learned_indexed){item, table, pattern};
    }
}

static void encode_positions(learned_encoder *encoder, const ek_flat_node *first, const ek_flat_node *end,
                             uint32_t pattern, uint64_t name, reading way) {
    float sum = 0;
    for (const ek_flat_node *item = first; item < end; item = ek_flat_next(item)) {
        encode_entry(encoder, item, pattern, item->key.integer, name, way);
        if (learned_is_number(item)) sum += learned_number(item);
    }
    const learned_pattern *items = &encoder->schema->patterns[pattern];
    if (sum != 0 && items->key_seats == SEATS_NO && items->value_seats != SEATS_YES)
        add_amount(encoder, learned_name(name, NAME_SUM), sum * items->scale * 0.25F);
}

/* A list's length, and its last item, which is the top of a pile. */
static void encode_end(learned_encoder *encoder, const ek_flat_node *last, size_t length, uint32_t pattern,
                       uint64_t name, reading way) {
    learned_encoder_add(encoder, learned_name(name + NAME_LENGTH, length < 12 ? length : 9 + length / 4), 0.5F,
                        FEATURE_PLAIN);
    uint64_t digest = encoder->digest;
    size_t start = encoder->count;
    encode(encoder, last, pattern, learned_name(name, NAME_LAST), way);
    for (size_t i = start; i < encoder->count; i++) {
        encoder->features[i].weight *= 0.5F;
        encoder->features[i].kind = FEATURE_PLAIN;
    }
    encoder->digest = digest;
}

/* The entries whose keys are whole numbers come first. Gives the one after them. */
static const ek_flat_node *encode_items(learned_encoder *encoder, const ek_flat_node *node,
                                        const learned_pattern *table, uint64_t name, reading way) {
    const ek_flat_node *first = node + 1, *end = ek_flat_next(node), *last = end - 1;
    size_t count = (size_t)node->value.integer;
    if (count != node->span || last->key_kind != EK_FLAT_INTEGER) {
        for (count = 0, end = first; end < ek_flat_next(node) && end->key_kind == EK_FLAT_INTEGER; count++) {
            last = end;
            end = ek_flat_next(end);
        }
    }
    if (table->by_position) encode_positions(encoder, first, end, table->items, name, way);
    if (table->as_bag && (size_t)(end - first) == count) {
        encode_bag(encoder, first, end, table, learned_name(name, NAME_BAG));
    } else if (table->as_bag) {
        encode_records(encoder, first, end, table->items, learned_name(name, NAME_BAG), way);
    }
    if (table->has_length) encode_end(encoder, last, count, table->items, name, way);
    if (encoder->notes_indexes && encoder->schema->patterns[table->items].is_indexed)
        note_indexes(encoder, first, end, table->items, name);
    return end;
}

static void encode(learned_encoder *encoder, const ek_flat_node *node, uint32_t pattern, uint64_t name, reading way) {
    const learned_pattern *own = &encoder->schema->patterns[pattern];
    if (node->span == 0) {
        encode_leaf(encoder, node, own, name);
        return;
    }
    const ek_flat_node *entry = node + 1, *end = ek_flat_next(node);
    if (entry->key_kind == EK_FLAT_INTEGER) entry = encode_items(encoder, node, own, name, way);
    for (; entry < end; entry = ek_flat_next(entry)) {
        const learned_field *field =
            learned_schema_field(encoder->schema, pattern, learned_atom(entry->key_kind, entry->key));
        encode_entry(encoder, entry, field->pattern, field->number, name, way);
    }
}

INLINE uint64_t encode_root(learned_encoder *encoder, const ek_flat_node *node, uint32_t pattern, uint64_t name) {
    reserve(encoder, ((size_t)node->span + 1) * MAX_FEATURES_PER_NODE);
    encoder->digest = 0;
    encode_value(encoder, node, pattern, name, BOTH_WAYS);
    return encoder->digest;
}

uint64_t learned_encode_view(learned_encoder *encoder, const ek_flat_node *view) {
    encoder->notes_indexes = encoder->schema->has_indexes;
    encoder->owner = EK_MAX_SIDES;
    for (size_t i = 0; i < encoder->schema->lead_count; i++)
        encoder->leads[i].own = encoder->leads[i].rival = -INFINITY;
    uint64_t root = learned_encoder_root(encoder, NAME_VIEW), digest = encode_root(encoder, view, PATTERN_VIEW, root);
    add_leads(encoder, root);
    encoder->notes_indexes = false;
    return digest;
}

uint64_t learned_encode_tag(learned_encoder *encoder, const ek_flat_node *tag) {
    return encode_root(encoder, tag, PATTERN_TAG, learned_encoder_root(encoder, NAME_TAG));
}

uint64_t learned_encode_option(learned_encoder *encoder, const ek_flat_node *tag, const ek_flat_node *option) {
    const learned_schema *schema = encoder->schema;
    uint64_t key = learned_tag_key(tag);
    uint64_t root = learned_name(learned_encoder_root(encoder, NAME_OPTION), schema->has_few_tags ? key : 0);
    uint64_t digest = encode_root(encoder, option, learned_schema_field(schema, PATTERN_OPTIONS, key)->pattern, root);
    if (option->span > 1) learned_encoder_add(encoder, learned_name(digest, NAME_WHOLE), 1, FEATURE_RARE);
    return digest;
}

void learned_encode_chosen_index(learned_encoder *encoder, uint32_t pattern, int64_t number) {
    uint64_t name = learned_name(learned_encoder_root(encoder, NAME_CHOSEN), pattern);
    encode_indexed(encoder, &encoder->schema->patterns[pattern], number, name);
}
