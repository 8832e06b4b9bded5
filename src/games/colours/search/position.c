#include "games/colours/search/position.h"

ek_position ek_position_of(const ek_layout *layout, const ek_grid *grid) {
    ek_position position = {{0}};
    for (unsigned bit = 0; bit < layout->count; bit++) {
        for (unsigned colour = 0; colour < EK_COLOUR_PLANES; colour++)
            position.planes[colour] |= (ek_cells)(grid->masks[layout->cells[bit]] >> colour & 1) << bit;
    }
    return position;
}

ek_cells ek_region_of(const ek_layout *layout, const ek_analysis *analysis, ek_cells cells) {
    for (ek_cells before = 0; cells != before;) {
        before = cells;
        cells |= (cells & analysis->joined_right) << 1 | (cells >> 1 & analysis->joined_right);
        cells |= ek_above(layout, cells & analysis->joined_above) | (ek_below(layout, cells) & analysis->joined_above);
    }
    return cells;
}

void ek_position_set_spares_aside(const ek_layout *layout, ek_position *position) {
    ek_cells *spares = position->planes + EK_SPARE;
    for (unsigned colour = 0; colour < EK_COLOUR_PLANES; colour++) {
        ek_cells spare = position->planes[colour] & ~ek_around(layout, position->planes[colour]);
        position->planes[colour] &= ~spare;
        spares[2] |= spares[1] & spare;
        spares[1] |= spares[0] & spare;
        spares[0] |= spare;
    }
}

static inline void order(ek_cells *low, ek_cells *high) {
    ek_cells a = *low, b = *high;
    *low = a < b ? a : b;
    *high = a < b ? b : a;
}

static void sort_colours(ek_position *position) {
    ek_cells *planes = position->planes;
    order(&planes[0], &planes[1]);
    order(&planes[2], &planes[3]);
    order(&planes[0], &planes[2]);
    order(&planes[1], &planes[3]);
    order(&planes[1], &planes[2]);
}

static bool precedes(const ek_position *a, const ek_position *b) {
    unsigned plane = 0;
    while (plane + 1 < EK_PLANES && a->planes[plane] == b->planes[plane]) plane++;
    return a->planes[plane] < b->planes[plane];
}

/* The open cells decide first, so that most symmetries cost one plane. */
ek_position ek_position_canonical(const ek_layout *layout, const ek_position *position, unsigned plane_count) {
    ek_cells open = ek_open_cells(position), least_open = open, images[EK_LAYOUT_SYMMETRIES];
    for (unsigned symmetry = 0; symmetry < layout->symmetry_count; symmetry++) {
        images[symmetry] = ek_apply_symmetry(layout, symmetry, open);
        if (images[symmetry] < least_open) least_open = images[symmetry];
    }
    ek_position least = *position;
    sort_colours(&least);
    bool found = open == least_open;
    for (unsigned symmetry = 0; symmetry < layout->symmetry_count; symmetry++) {
        if (images[symmetry] != least_open) continue;
        ek_position image = {{0}};
        for (unsigned plane = 0; plane < plane_count; plane++)
            image.planes[plane] = ek_apply_symmetry(layout, symmetry, position->planes[plane]);
        sort_colours(&image);
        if (!found || precedes(&image, &least)) least = image;
        found = true;
    }
    return least;
}

void ek_position_pack(const ek_layout *layout, const ek_position *position, unsigned plane_count, unsigned start,
                      uint64_t *words) {
    for (unsigned plane = 0; plane < plane_count; plane++, start += layout->count) {
        unsigned word = start / 64, offset = start % 64;
        words[word] |= position->planes[plane] << offset;
        if (offset + layout->count > 64) words[word + 1] |= position->planes[plane] >> (64 - offset);
    }
}

ek_position ek_position_unpack(const ek_layout *layout, const uint64_t *words, unsigned plane_count, unsigned start) {
    ek_position position = {{0}};
    for (unsigned plane = 0; plane < plane_count; plane++, start += layout->count) {
        unsigned word = start / 64, offset = start % 64;
        position.planes[plane] = words[word] >> offset;
        if (offset + layout->count > 64) position.planes[plane] |= words[word + 1] << (64 - offset);
    }
    return ek_position_within(&position, UINT64_MAX >> (64 - layout->count));
}
