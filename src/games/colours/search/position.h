/* A position as bitboards: for each colour, the cells that may still take it. Four colours are enough, since with
 * more no cell is ever at risk and there is nothing to search.
 *
 * A colour that no neighbour could take is spare: playing it affects no other cell, and nothing can forbid it. Which
 * colour it is no longer matters, so spare colours move to planes of their own, and more positions become equal. */
#ifndef EK_GAMES_COLOURS_POSITION_H
#define EK_GAMES_COLOURS_POSITION_H

#include "games/colours/search/layout.h"

/* For the steps of the search's inner loop, whose sets then stay in registers. */
#define EK_ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    EK_COLOUR_PLANES = 4,
    EK_SPARE = EK_COLOUR_PLANES, /* cells with at least one spare colour; the next planes, with two and three */
    EK_SPARE_PLANES = 3,
    EK_PLANES = EK_COLOUR_PLANES + EK_SPARE_PLANES
};

typedef struct {
    ek_cells planes[EK_PLANES];
} ek_position;

ek_position ek_position_of(const ek_layout *layout, const ek_grid *grid);

static inline ek_cells ek_open_cells(const ek_position *position) {
    const ek_cells *planes = position->planes;
    return planes[0] | planes[1] | planes[2] | planes[3] | planes[EK_SPARE];
}

static inline ek_position ek_position_within(const ek_position *position, ek_cells cells) {
    ek_position part;
#pragma GCC unroll 8
    for (unsigned plane = 0; plane < EK_PLANES; plane++) part.planes[plane] = position->planes[plane] & cells;
    return part;
}

/* `plane` is a colour or EK_SPARE. */
static inline ek_position ek_position_after(const ek_layout *layout, const ek_position *position, unsigned plane,
                                            unsigned bit) {
    ek_position after = ek_position_within(position, ~(UINT64_C(1) << bit));
#pragma GCC unroll 4
    for (unsigned colour = 0; colour < EK_COLOUR_PLANES; colour++)
        after.planes[colour] &= colour == plane ? ~layout->neighbours[bit] : UINT64_MAX;
    return after;
}

/* The cells that are in at least one, two, three and all four of four sets. */
typedef struct {
    ek_cells one, two, three, four;
} ek_overlap;

static inline ek_overlap ek_overlap_of(ek_cells a, ek_cells b, ek_cells c, ek_cells d) {
    ek_cells either = a | b, both = a & b, either_other = c | d, both_other = c & d;
    return (ek_overlap){either | either_other, both | both_other | (either & either_other),
                        (both & either_other) | (both_other & either), both & both_other};
}

typedef struct {
    ek_overlap colours;                  /* by how many colours a cell has, spare ones aside */
    ek_cells joined_right, joined_above; /* cells that share a colour with that neighbour */
    ek_cells at_risk;                    /* as ek_grid_at_risk */
} ek_analysis;

EK_ALWAYS_INLINE ek_analysis ek_analyse(const ek_layout *layout, const ek_position *position) {
    const ek_cells *planes = position->planes;
    ek_analysis analysis = {.colours = ek_overlap_of(planes[0], planes[1], planes[2], planes[3])};
    ek_cells safe = planes[EK_SPARE];
#pragma GCC unroll 4
    for (unsigned colour = 0; colour < EK_COLOUR_PLANES; colour++) {
        ek_cells cells = planes[colour];
        ek_cells right = cells & ek_left_of(layout, cells), above = cells & ek_below(layout, cells);
        analysis.joined_right |= right;
        analysis.joined_above |= above;
        safe |= cells & ~(right | right << 1 | above | ek_above(layout, above));
    }
    ek_overlap rivals = ek_overlap_of(analysis.joined_right, analysis.joined_right << 1, analysis.joined_above,
                                      ek_above(layout, analysis.joined_above));
    safe |= (analysis.colours.two & ~rivals.two) | (analysis.colours.three & ~rivals.three) |
            (analysis.colours.four & ~rivals.four);
    analysis.at_risk = analysis.colours.one & ~safe;
    return analysis;
}

/* The cells that shared colours connect to `cells`. Play within such a region affects nothing outside it. */
ek_cells ek_region_of(const ek_layout *layout, const ek_analysis *analysis, ek_cells cells);

/* Moves the spare colours to their planes. A fourth one is dropped: its cell is a region by itself. */
void ek_position_set_spares_aside(const ek_layout *layout, ek_position *position);

/* The least among the symmetries of the board and the orders of the colours, which all play alike. Only the first
 * `plane_count` planes may be in use. */
ek_position ek_position_canonical(const ek_layout *layout, const ek_position *position, unsigned plane_count);

/* Writes those planes end to end, from bit `start` of zeroed words. */
void ek_position_pack(const ek_layout *layout, const ek_position *position, unsigned plane_count, unsigned start,
                      uint64_t *words);
ek_position ek_position_unpack(const ek_layout *layout, const uint64_t *words, unsigned plane_count, unsigned start);

#endif
