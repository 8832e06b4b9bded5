#include "engine/copycat/maps.h"

#include <string.h>

#include "base/value/flat_forms.h"

enum { MOST_PAIRINGS = 80, MOST_NAMES_PAIRED_FREELY = 5, MOST_MAPS = 4096 };

typedef struct ek_number_ranges {
    int64_t low[EK_MOST_NUMBERS], high[EK_MOST_NUMBERS];
} number_ranges;

/* Ways to swap some items in pairs. */
typedef struct {
    uint8_t partners[MOST_PAIRINGS][EK_MOST_NAMES];
    size_t count;
} pairings;

static ek_parsed_move move_at(const ek_keys *moves, uint32_t number) {
    ek_parsed_move move;
    size_t size;
    memcpy(&move, ek_keys_at(moves, number, &size), sizeof move);
    return move;
}

/* Gives their count. */
static size_t find_numbers(const ek_parsed_move *move, size_t places[EK_MOST_NUMBERS]) {
    size_t count = 0;
    for (size_t part = 0; part < move->part_count && count < EK_MOST_NUMBERS; part++)
        if ((move->is_name >> part & 1) == 0) places[count++] = part;
    return count;
}

static size_t name_index(const ek_move_maps *maps, int64_t name) {
    size_t index = 0;
    while (index < maps->name_count && maps->names[index] != name) index++;
    return index;
}

static void survey_parts(ek_move_maps *maps) {
    maps->number_count = maps->name_count = 0;
    for (uint32_t number = 0; number < maps->moves->count; number++) {
        ek_parsed_move move = move_at(maps->moves, number);
        size_t places[EK_MOST_NUMBERS], count = find_numbers(&move, places);
        if (count > maps->number_count) maps->number_count = count;
        for (size_t part = 0; part < move.part_count && maps->name_count < EK_MOST_NAMES; part++)
            if (move.is_name >> part & 1 && name_index(maps, move.parts[part]) == maps->name_count)
                maps->names[maps->name_count++] = (uint32_t)move.parts[part];
    }
}

/* Those of no swap come first, then those of one, and so on. */
static void list_pairings(pairings *list, size_t items, bool several_swaps) {
    list->count = 1;
    for (size_t item = 0; item < EK_MOST_NAMES; item++) list->partners[0][item] = (uint8_t)item;
    for (size_t extended = 0; extended < (several_swaps ? list->count : 1); extended++) {
        const uint8_t *base = list->partners[extended];
        size_t first = 0;
        for (size_t item = 0; item < items; item++)
            if (base[item] > item) first = item + 1;
        for (size_t a = first; a < items; a++) {
            for (size_t b = a + 1; b < items && base[a] == a && list->count < MOST_PAIRINGS; b++) {
                if (base[b] != b) continue;
                uint8_t *partners = memcpy(list->partners[list->count++], base, EK_MOST_NAMES);
                partners[a] = (uint8_t)b;
                partners[b] = (uint8_t)a;
            }
        }
    }
}

/* Too many names to pair in every way may still be a row, offered from one end to the other. */
static void add_reversal(pairings *list, size_t items) {
    uint8_t *partners = memcpy(list->partners[list->count++], list->partners[0], EK_MOST_NAMES);
    for (size_t item = 0; item < items; item++) partners[item] = (uint8_t)(items - 1 - item);
}

/* To be its own inverse, it reflects both of an exchanged pair or neither. */
static bool is_involution(const ek_move_map *map) {
    for (size_t i = 0; i < EK_MOST_NUMBERS; i++)
        if ((map->reflected >> i & 1) != (map->reflected >> map->sources[i] & 1)) return false;
    return true;
}

static void add_reflections(ek_move_maps *maps, ek_move_map map) {
    unsigned all = (1U << maps->number_count) - 1;
    for (unsigned i = 0; i <= all; i++) {
        map.reflected = i == 0 ? 0 : all + 1 - i; /* none, and then from all of them down */
        if (!is_involution(&map)) continue;
        for (unsigned variant = 0; variant < (i == 0 ? 1 : 2) && maps->count < MOST_MAPS; variant++) {
            map.ranges_by_kind = variant == 0;
            maps->list[maps->count++] = map;
        }
    }
}

bool ek_maps_list(ek_work *work, ek_move_maps *maps, const ek_keys *moves) {
    maps->moves = moves;
    maps->count = 0;
    survey_parts(maps);
    if (!EK_RESERVE(work, maps->list, MOST_MAPS)) return false;
    pairings of_numbers, of_names;
    list_pairings(&of_numbers, maps->number_count, true);
    list_pairings(&of_names, maps->name_count, maps->name_count <= MOST_NAMES_PAIRED_FREELY);
    if (maps->name_count > MOST_NAMES_PAIRED_FREELY) add_reversal(&of_names, maps->name_count);
    for (size_t swap = 0; swap < of_names.count; swap++) {
        for (size_t exchange = 0; exchange < of_numbers.count; exchange++) {
            ek_move_map map = {0};
            memcpy(map.sources, of_numbers.partners[exchange], sizeof map.sources);
            memcpy(map.partners, of_names.partners[swap], sizeof map.partners);
            add_reflections(maps, map);
        }
    }
    return true;
}

static uint64_t kind_of(const ek_move_map *map, const ek_parsed_move *move) {
    uint64_t kind = 0;
    for (size_t choice = 0; choice < move->choice_count; choice++) kind = ek_hash_word(kind, move->shapes[choice]);
    for (size_t part = 0, number = 0; map->ranges_by_kind && part < move->part_count; part++) {
        bool is_number = (move->is_name >> part & 1) == 0;
        bool moved =
            is_number && number < EK_MOST_NUMBERS && (map->reflected >> number & 1 || map->sources[number] != number);
        if (!moved) kind = ek_hash_word(kind, (uint64_t)move->parts[part]);
        number += is_number;
    }
    return kind;
}

static bool widen_ranges(ek_work *work, ek_move_maps *maps, const ek_parsed_move *move) {
    uint64_t kind = kind_of(&maps->map, move);
    uint32_t known = maps->kinds.count, number = ek_keys_add(work, &maps->kinds, &kind, sizeof kind);
    if (number == EK_NO_KEY || !EK_RESERVE(work, maps->ranges, maps->kinds.count)) return false;
    number_ranges *ranges = &maps->ranges[number];
    size_t places[EK_MOST_NUMBERS];
    for (size_t i = 0, count = find_numbers(move, places); i < count; i++) {
        int64_t value = move->parts[places[i]];
        if (number == known || value < ranges->low[i]) ranges->low[i] = value;
        if (number == known || value > ranges->high[i]) ranges->high[i] = value;
    }
    return true;
}

bool ek_maps_select(ek_work *work, ek_move_maps *maps, size_t index, uint64_t *action) {
    maps->map = maps->list[index];
    ek_keys_free(work, &maps->kinds);
    for (uint32_t number = 0; maps->map.reflected != 0 && number < maps->moves->count; number++) {
        ek_parsed_move move = move_at(maps->moves, number);
        if (!widen_ranges(work, maps, &move)) return false;
    }
    *action = 0;
    for (uint32_t number = 0; number < maps->moves->count; number++) {
        ek_parsed_move move = move_at(maps->moves, number), image = ek_maps_image(maps, &move);
        for (size_t part = 0; part < image.part_count; part++)
            *action = ek_hash_word(*action, (uint64_t)image.parts[part]);
    }
    return true;
}

static const number_ranges *ranges_of(const ek_move_maps *maps, const ek_parsed_move *move) {
    uint64_t kind = kind_of(&maps->map, move);
    uint32_t number = ek_keys_find(&maps->kinds, &kind, sizeof kind);
    return number != EK_NO_KEY ? &maps->ranges[number] : NULL;
}

ek_parsed_move ek_maps_image(const ek_move_maps *maps, const ek_parsed_move *move) {
    const ek_move_map *map = &maps->map;
    ek_parsed_move image = *move;
    for (size_t part = 0; part < move->part_count; part++) {
        size_t index = move->is_name >> part & 1 ? name_index(maps, move->parts[part]) : maps->name_count;
        if (index < maps->name_count) image.parts[part] = maps->names[map->partners[index]];
    }
    const number_ranges *from = ranges_of(maps, move), *to = ranges_of(maps, &image);
    if (to == NULL) to = from;
    size_t places[EK_MOST_NUMBERS];
    for (size_t i = 0, count = find_numbers(move, places); i < count; i++) {
        size_t source = map->sources[i] < count ? map->sources[i] : i;
        uint64_t value = (uint64_t)move->parts[places[source]]; /* unsigned, so that huge numbers wrap harmlessly */
        if (map->reflected >> i & 1 && from != NULL)
            value = (uint64_t)to->low[i] + (uint64_t)from->high[source] - value;
        image.parts[places[i]] = (int64_t)value;
    }
    return image;
}

static bool swaps_any(const uint8_t *partners, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (partners[i] != i) return true;
    return false;
}

const char *ek_maps_name(const ek_move_maps *maps) {
    bool exchanges = swaps_any(maps->map.sources, EK_MOST_NUMBERS);
    if (maps->map.reflected != 0) return exchanges ? "reflected_and_exchanged" : "reflected";
    return exchanges ? "exchanged" : swaps_any(maps->map.partners, EK_MOST_NAMES) ? "swapped_names" : "same";
}

static const char *const ordinals[EK_MOST_NUMBERS] = {"first", "second", "third", "fourth", "fifth", "sixth"};

static void describe_reflections(const ek_move_maps *maps, ek_bytes *words) {
    unsigned reflected = maps->map.reflected;
    if (reflected + 1 == 1U << maps->number_count) {
        ek_bytes_add_text(words, maps->number_count == 1 ? "its number reflected" : "its numbers reflected");
        return;
    }
    for (unsigned left = reflected; left != 0; left &= left - 1) {
        const char *joint = left == reflected ? "its " : (left & (left - 1)) == 0 ? " and " : ", ";
        ek_bytes_format(words, "%s%s", joint, ordinals[__builtin_ctz(left)]);
    }
    ek_bytes_format(words, " number%s reflected", __builtin_popcount(reflected) > 1 ? "s" : "");
}

static void add_name(const ek_keys *names, uint32_t number, ek_bytes *words) {
    size_t size;
    const char *text = (const char *)ek_keys_at(names, number, &size);
    ek_symbol symbol = {.text = text, .length = size};
    ek_flat_name(&(ek_flat_node){.kind = EK_FLAT_TEXT, .value.symbol = &symbol}, words);
}

void ek_maps_describe(const ek_move_maps *maps, const ek_keys *names, ek_bytes *words) {
    const ek_move_map *map = &maps->map;
    const char *joint = " with ";
    ek_bytes_add_text(words, "the same move");
    if (map->reflected != 0) {
        ek_bytes_add_text(words, joint);
        describe_reflections(maps, words);
        joint = " and ";
    }
    for (size_t i = 0; i < EK_MOST_NUMBERS; i++) {
        if (map->sources[i] <= i) continue;
        ek_bytes_format(words, "%sthe %s number exchanged with the %s", joint, ordinals[i], ordinals[map->sources[i]]);
        joint = " and ";
    }
    for (size_t i = 0; i < maps->name_count; i++) {
        if (map->partners[i] <= i) continue;
        ek_bytes_add_text(words, joint);
        add_name(names, maps->names[i], words);
        ek_bytes_add_text(words, " swapped for ");
        add_name(names, maps->names[map->partners[i]], words);
        joint = " and ";
    }
}
