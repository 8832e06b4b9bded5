/* The state graph, under keys that leave out what no longer matters.
 *
 * In general that is only the paint, so a key holds the masks. When both sides play at random, far more can go. Give
 * every option a random time and play them in that order, skipping the illegal ones: that is the same game, and it
 * shows that regions which share no colour end independently, in whatever order they are played. A region with no cell
 * at risk then only adds its cells to the game's length, and a count of such cells replaces it. What is left is taken
 * up to the symmetries of the board and the names of the colours. */
#include <math.h>
#include <string.h>

#include "games/colours/play/instance.h"
#include "games/colours/search/position.h"

static bool plays_at_random(const ek_lineup *lineup) { return ek_lineup_is_random(lineup); }

static void list_ending(const ek_colours_setup *setup, const ek_lineup *lineup, unsigned length, unsigned lapses,
                        ek_graph_builder *builder) {
    ek_ending ending;
    ek_colours_ending(setup, lineup, length, lapses, &ending);
    ek_builder_add_ending(builder, 1, &ending);
}

/* Random play. */

typedef struct {
    ek_position position;
    unsigned deaths;     /* since the start */
    unsigned safe_cells; /* open, and left out of `position` */
} merged_state;

/* Without a layout there are no planes, and the count of safe cells may run past the header. */
enum { DEATH_BITS = 7, HEADER_BITS = 16, MERGED_WORDS = EK_PLANES + 1 };

typedef struct {
    uint64_t words[MERGED_WORDS];
    size_t size;
} merged_key;

static merged_key merged_key_of(const ek_layout *layout, merged_state state) {
    merged_key key = {.size = sizeof *key.words};
    if (layout != NULL) {
        ek_analysis analysis = ek_analyse(layout, &state.position);
        ek_cells contested = ek_region_of(layout, &analysis, analysis.at_risk);
        state.safe_cells += ek_count_cells(ek_open_cells(&state.position) & ~contested);
        ek_position rest = ek_position_within(&state.position, contested);
        ek_position_set_spares_aside(layout, &rest);
        rest = ek_position_canonical(layout, &rest, EK_PLANES);
        ek_position_pack(layout, &rest, EK_PLANES, HEADER_BITS, key.words);
        key.size *= (HEADER_BITS + EK_PLANES * layout->count + 63) / 64;
    }
    key.words[0] |= state.deaths | state.safe_cells << DEATH_BITS;
    return key;
}

static merged_state merged_state_of_key(const ek_layout *layout, const uint64_t *words) {
    uint64_t header = layout == NULL ? words[0] : words[0] % (1U << HEADER_BITS);
    merged_state state = {.deaths = header % (1U << DEATH_BITS), .safe_cells = (unsigned)(header >> DEATH_BITS)};
    if (layout != NULL) state.position = ek_position_unpack(layout, words, EK_PLANES, HEADER_BITS);
    return state;
}

static merged_state merged_state_of_board(const ek_colours_setup *setup, const ek_board *board) {
    if (setup->layout == NULL) return (merged_state){.safe_cells = board->counts.open_cells};
    return (merged_state){.position = ek_position_of(setup->layout, &board->grid),
                          .deaths = ek_board_dead_cells(board) - ek_board_dead_cells(&setup->start)};
}

static unsigned length_so_far(const ek_colours_setup *setup, const merged_state *state) {
    unsigned open = ek_count_cells(ek_open_cells(&state->position)) + state->safe_cells;
    return setup->start.counts.moves + setup->start.counts.open_cells - open - state->deaths;
}

static void list_merged(const ek_colours_setup *setup, const ek_lineup *lineup, const merged_state *state,
                        unsigned copies, ek_graph_builder *builder) {
    if (ek_open_cells(&state->position) == 0 && state->safe_cells == 0) {
        while (copies-- > 0) list_ending(setup, lineup, length_so_far(setup, state), 0, builder);
        return;
    }
    merged_key key = merged_key_of(setup->layout, *state);
    while (copies-- > 0) ek_builder_add_state(builder, 1, key.words, key.size);
}

static void list_merged_plane(const ek_colours_setup *setup, const ek_lineup *lineup, const merged_state *state,
                              unsigned plane, ek_graph_builder *builder) {
    const ek_cells *planes = state->position.planes;
    for (ek_cells cells = planes[plane]; cells != 0; cells &= cells - 1) {
        unsigned bit = (unsigned)__builtin_ctzll(cells), copies = 1;
        if (plane == EK_SPARE)
            copies += (unsigned)((planes[EK_SPARE + 1] >> bit & 1) + (planes[EK_SPARE + 2] >> bit & 1));
        merged_state after = *state;
        after.position = ek_position_after(setup->layout, &state->position, plane, bit);
        after.deaths += ek_count_cells(ek_open_cells(&state->position) & ~ek_open_cells(&after.position)) - 1;
        list_merged(setup, lineup, &after, copies, builder);
    }
}

/* When the safe cells are played changes nothing, so any share of the options will do for them. */
static void list_merged_turn(const ek_colours_setup *setup, const ek_lineup *lineup, const uint64_t *key,
                             ek_graph_builder *builder) {
    merged_state state = merged_state_of_key(setup->layout, key);
    unsigned safe_options = state.safe_cells < 2 ? state.safe_cells : 2, options = safe_options;
    for (unsigned plane = 0; plane < EK_PLANES; plane++) options += ek_count_cells(state.position.planes[plane]);
    ek_builder_add_choice(builder, 1, length_so_far(setup, &state) % 2, options);
    for (unsigned plane = 0; plane <= EK_SPARE; plane++) list_merged_plane(setup, lineup, &state, plane, builder);
    if (safe_options == 0) return;
    state.safe_cells--;
    list_merged(setup, lineup, &state, safe_options, builder);
}

/* Any other lineup. Options keep their order, since a policy names them by number. */

typedef struct {
    uint16_t length, lapses;
    ek_move reply; /* where `mirror` is to move and has a legal move of its own */
} plain_header;

typedef struct {
    plain_header header;
    uint8_t masks[EK_LAYOUT_CELLS]; /* of the cells that are open at the start; two to a byte where they fit */
} plain_key;

static unsigned mask_bits(const ek_grid *grid) { return grid->colours <= 4 ? 4 : 8; }

/* Gives the key's size, or 0 where the game is over. */
static size_t fill_plain_key(const ek_colours_setup *setup, const ek_lineup *lineup, const ek_grid *grid,
                             const ek_board_counts *counts, plain_key *key) {
    *key = (plain_key){.header = {.length = (uint16_t)counts->moves, .lapses = (uint16_t)counts->lapses}};
    size_t side = counts->moves % 2;
    if (ek_plays_mirror(lineup, side)) {
        ek_move reply =
            ek_plan_move(grid, &setup->mirrors[side], counts->moves == setup->start.counts.moves, counts->last);
        if (ek_grid_allows(grid, reply)) key->header.reply = reply;
    }
    unsigned bits = mask_bits(grid), cells = setup->start.counts.open_cells, any = 0;
    for (unsigned i = 0; i < cells && i < EK_LAYOUT_CELLS; i++) {
        unsigned mask = grid->masks[setup->open_cells[i]];
        key->masks[i * bits / 8] |= (uint8_t)(mask << i * bits % 8);
        any |= mask;
    }
    return any == 0 ? 0 : sizeof key->header + (cells * bits + 7) / 8;
}

static void list_plain(const ek_colours_setup *setup, const ek_lineup *lineup, const ek_grid *grid,
                       const ek_board_counts *counts, ek_graph_builder *builder) {
    plain_key key;
    size_t size = fill_plain_key(setup, lineup, grid, counts, &key);
    if (size == 0) {
        list_ending(setup, lineup, counts->moves, counts->lapses, builder);
    } else {
        ek_builder_add_state(builder, 1, &key, size);
    }
}

static void list_plain_move(const ek_colours_setup *setup, const ek_lineup *lineup, ek_grid *grid,
                            const plain_header *before, ek_move move, ek_graph_builder *builder) {
    ek_board_counts counts = {.moves = before->length + 1U, .lapses = before->lapses, .last = move};
    ek_undo undo = ek_grid_play(grid, move);
    list_plain(setup, lineup, grid, &counts, builder);
    ek_grid_undo(grid, &undo);
}

static void list_plain_turn(const ek_colours_setup *setup, const ek_lineup *lineup, const void *packed, size_t size,
                            ek_graph_builder *builder) {
    plain_key key;
    memcpy(&key, packed, size);
    ek_grid grid;
    ek_grid_copy(&grid, &setup->start.grid);
    unsigned bits = mask_bits(&grid), options = 0;
    for (unsigned i = 0; i < setup->start.counts.open_cells; i++) {
        unsigned mask = (unsigned)key.masks[i * bits / 8] >> i * bits % 8 & ((1U << bits) - 1);
        grid.masks[setup->open_cells[i]] = (uint8_t)mask;
        options += ek_mask_count(mask);
    }
    size_t side = key.header.length % 2;
    ek_builder_add_choice(builder, 1, side, options);
    if (key.header.reply.cell != EK_NO_CELL) {
        list_plain_move(setup, lineup, &grid, &key.header, key.header.reply, builder);
        return;
    }
    if (ek_plays_mirror(lineup, side)) {
        key.header.lapses++;
        ek_builder_add_draw(builder, 1, options);
    }
    for (ek_move move = {0}; options > 0; options--) {
        move = ek_grid_next_move(&grid, move);
        list_plain_move(setup, lineup, &grid, &key.header, move, builder);
    }
}

/* The expander. */

/* States multiply with each cell, by a factor that grows with the colours it shares with its neighbours. The factors
 * lie a little below those counted on boards of up to 36 cells, with one to six colours. */
static double least_states(const ek_setup *base, const ek_lineup *lineup) {
    static const double merged_growth[] = {1, 1.35, 2, 2.6, 2.8}, plain_growth[] = {2, 1.35, 2.2, 2.9, 3.1};
    static const double most = 1e30;
    const ek_colours_setup *setup = ek_colours_setup_of(base);
    const ek_grid *grid = &setup->start.grid;
    bool merged = plays_at_random(lineup);
    if (merged && setup->cells_at_risk == 0) return setup->start.counts.open_cells;
    if (setup->start.counts.open_cells > EK_LAYOUT_CELLS) return most;
    double states = 1;
    for (unsigned i = 0; i < setup->start.counts.open_cells; i++) {
        unsigned shared = ek_mask_count(ek_grid_shared_colours(grid, setup->open_cells[i]));
        states *= (merged ? merged_growth : plain_growth)[shared < EK_COLOUR_PLANES ? shared : EK_COLOUR_PLANES];
    }
    if (!merged) return ek_counts_lapses(lineup) ? sqrt(states) : 2 * states;
    for (unsigned alike = 2; alike <= grid->colours && !grid->borders; alike++) states /= alike;
    return states / (setup->layout->symmetry_count + 1);
}

static void begin(const ek_setup *base, const ek_lineup *lineup, ek_graph_builder *builder) {
    const ek_colours_setup *setup = ek_colours_setup_of(base);
    if (plays_at_random(lineup)) {
        merged_state state = merged_state_of_board(setup, &setup->start);
        list_merged(setup, lineup, &state, 1, builder);
    } else {
        list_plain(setup, lineup, &setup->start.grid, &setup->start.counts, builder);
    }
}

static void turn(const ek_setup *base, const ek_lineup *lineup, const void *key, size_t size,
                 ek_graph_builder *builder) {
    if (plays_at_random(lineup)) {
        list_merged_turn(ek_colours_setup_of(base), lineup, key, builder);
    } else {
        list_plain_turn(ek_colours_setup_of(base), lineup, key, size, builder);
    }
}

static void append_key(const ek_instance *instance, ek_bytes *out) {
    const ek_colours_setup *setup = ek_colours_setup_of(instance->setup);
    const ek_lineup *lineup = ek_colours_lineup(instance);
    const ek_board *board = ek_colours_board(instance);
    if (plays_at_random(lineup)) {
        merged_key key = merged_key_of(setup->layout, merged_state_of_board(setup, board));
        ek_bytes_add(out, key.words, key.size);
    } else {
        plain_key key;
        ek_bytes_add(out, &key, fill_plain_key(setup, lineup, &board->grid, &board->counts, &key));
    }
}

const ek_expander ek_colours_expander = {.least_states = least_states, .begin = begin, .turn = turn, .key = append_key};
