#include "games/colours/board/mirror.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A move changes five cells, so it can mend only those and their images. */
    MOST_FAULTS_MENDED = 2 * (EK_NEIGHBOURS + 1),
    UNPAIRED = UINT8_MAX,
    FILL_STEPS = 100000
};

typedef struct {
    const ek_board *board;
    size_t full_board;
    ek_mirror_visitor *visit;
    void *context;
    bool always_fills;
    ek_mirror mirror; /* in hand */
    /* The cells that some pairing could find fault with under the board map in hand. Eight colours have 764 pairings,
     * and this spares each of them the untouched middle of a large board. */
    uint16_t suspects[EK_MAX_CELLS];
    size_t suspect_count;
    /* For `may_fill`. */
    uint16_t halves[EK_MAX_CELLS / 2], images[EK_MAX_CELLS / 2];
    uint8_t chosen[EK_MAX_GRID];
    ek_grid grid; /* the board's, with an opener played on it for a moment */
} workshop;

unsigned ek_map_cell(const ek_grid *grid, ek_board_map map, unsigned cell) {
    unsigned column = ek_grid_column(grid, cell), row = ek_grid_row(grid, cell);
    unsigned far_column = grid->width - 1 - column, far_row = grid->height - 1 - row;
    switch (map) {
    case EK_LEFT_RIGHT: return ek_grid_cell(grid, far_column, row);
    case EK_TOP_BOTTOM: return ek_grid_cell(grid, column, far_row);
    case EK_DIAGONAL: return ek_grid_cell(grid, row, column);
    case EK_ANTIDIAGONAL: return ek_grid_cell(grid, far_row, far_column);
    default: return ek_grid_cell(grid, far_column, far_row);
    }
}

static bool touches(const ek_grid *grid, unsigned cell, unsigned other) {
    unsigned distance = cell > other ? cell - other : other - cell;
    return distance == 1 || distance == grid->stride;
}

/* A mask of the colours that are legal on `cell` and have no answer. */
static unsigned unanswered_colours(const ek_grid *grid, const ek_mirror *mirror, unsigned cell) {
    if (grid->masks[cell] == 0) return 0;
    unsigned image = ek_map_cell(grid, mirror->map, cell), answered = 0;
    if (image == cell) return grid->masks[cell];
    for (unsigned colour = 0; colour < grid->colours; colour++) {
        unsigned partner = mirror->partners[colour];
        if (partner != colour || !touches(grid, cell, image))
            answered |= (grid->masks[image] >> partner & 1U) << colour;
    }
    return grid->masks[cell] & ~answered;
}

ek_move ek_unanswered_move(const ek_grid *grid, const ek_mirror *mirror) {
    for (unsigned cell = 0; cell < ek_grid_size(grid); cell++) {
        unsigned colours = unanswered_colours(grid, mirror, cell);
        if (colours != 0) return ek_move_at(cell, (unsigned)__builtin_ctz(colours));
    }
    return (ek_move){0};
}

static void list_suspects(workshop *shop) {
    const ek_grid *grid = &shop->grid;
    unsigned every_colour = (1U << grid->colours) - 1;
    shop->suspect_count = 0;
    for (unsigned cell = 0; cell < ek_grid_size(grid); cell++) {
        if (grid->masks[cell] == 0) continue;
        unsigned image = ek_map_cell(grid, shop->mirror.map, cell);
        if (grid->masks[image] != every_colour || image == cell || touches(grid, cell, image))
            shop->suspects[shop->suspect_count++] = (uint16_t)cell;
    }
}

/* Cells with an unanswered move. The list stops once no opener could mend them all. */
typedef struct {
    unsigned cells[MOST_FAULTS_MENDED + 1];
    size_t count;
} faults;

static faults find_faults(const workshop *shop) {
    faults found = {.count = 0};
    for (size_t i = 0; i < shop->suspect_count && found.count <= MOST_FAULTS_MENDED; i++) {
        if (unanswered_colours(&shop->grid, &shop->mirror, shop->suspects[i]) != 0)
            found.cells[found.count++] = shop->suspects[i];
    }
    return found;
}

/* Moves the pair `index` on to its next colour that no neighbour has been given. False when it has none left. */
static bool choose_next_colour(workshop *shop, size_t index) {
    const ek_grid *grid = &shop->grid;
    unsigned cell = shop->halves[index], image = shop->images[index], tried = shop->chosen[cell];
    unsigned left = tried == 0 ? grid->masks[cell] : grid->masks[cell] & ~(2 * tried - 1);
    shop->chosen[cell] = shop->chosen[image] = 0;
    for (unsigned direction = 0; direction < EK_NEIGHBOURS; direction++)
        left &= ~(unsigned)shop->chosen[ek_grid_neighbour(grid, cell, direction)];
    if (left == 0) return false;
    shop->chosen[cell] = (uint8_t)(left & -left);
    shop->chosen[image] = (uint8_t)(1U << shop->mirror.partners[__builtin_ctz(left)]);
    return true;
}

/* Whether moves and their answers can fill every open cell, by backtracking. Giving up counts as yes, which only
 * weakens the claim. */
static bool may_fill(workshop *shop) {
    const ek_grid *grid = &shop->grid;
    size_t pairs = 0, filled = 0;
    for (unsigned cell = 0; cell < ek_grid_size(grid); cell++) {
        unsigned image = grid->masks[cell] == 0 ? cell : ek_map_cell(grid, shop->mirror.map, cell);
        if (image <= cell) continue;
        shop->halves[pairs] = (uint16_t)cell;
        shop->images[pairs++] = (uint16_t)image;
    }
    memset(shop->chosen, 0, ek_grid_size(grid));
    for (unsigned steps = 0; filled < pairs && steps < FILL_STEPS; steps++) {
        if (choose_next_colour(shop, filled)) {
            filled++;
        } else if (filled-- == 0) {
            return false;
        }
    }
    return true;
}

/* For a mirror that answers every move on the workshop's grid. */
static void judge(workshop *shop, unsigned dead_cells, ek_mirror_plan *plan) {
    if (shop->full_board != plan->side) plan->cannot_fill = dead_cells > 0 || (!shop->always_fills && !may_fill(shop));
    if (shop->full_board == plan->side || plan->cannot_fill) {
        plan->worth = EK_MIRROR_WINS;
    } else {
        plan->worth = shop->full_board == EK_DRAW ? EK_MIRROR_DRAWS : EK_MIRROR_LOSES_FULL_BOARD;
    }
}

/* After a move, new faults can only be the images of the cells that lost a colour. */
static bool is_mended(const workshop *shop, const faults *before, const ek_undo *move) {
    const ek_grid *grid = &shop->grid;
    unsigned unanswered = unanswered_colours(grid, &shop->mirror, ek_map_cell(grid, shop->mirror.map, move->cell));
    for (size_t i = 0; i < before->count; i++) unanswered |= unanswered_colours(grid, &shop->mirror, before->cells[i]);
    for (unsigned direction = 0; direction < EK_NEIGHBOURS; direction++) {
        if (move->neighbours[direction] == 0) continue;
        unsigned image = ek_map_cell(grid, shop->mirror.map, ek_grid_neighbour(grid, move->cell, direction));
        unanswered |= unanswered_colours(grid, &shop->mirror, image);
    }
    return unanswered == 0;
}

static void try_openers_on(workshop *shop, const faults *before, unsigned cell, ek_mirror_plan *best) {
    for (unsigned colour = 0; colour < shop->grid.colours && best->worth != EK_MIRROR_WINS; colour++) {
        ek_mirror_plan plan = {.mirror = shop->mirror, .side = best->side, .opener = ek_move_at(cell, colour)};
        if (!ek_grid_allows(&shop->grid, plan.opener)) continue;
        ek_undo undo = ek_grid_play(&shop->grid, plan.opener);
        if (is_mended(shop, before, &undo)) judge(shop, ek_board_dead_cells(shop->board) + undo.deaths, &plan);
        ek_grid_undo(&shop->grid, &undo);
        if (plan.worth > best->worth) *best = plan;
    }
}

/* The answer to the last move; or on an empty board the centre, in a colour that is its own partner if it can. */
static ek_move obvious_opener(const workshop *shop) {
    const ek_grid *grid = &shop->grid;
    ek_move move = {0};
    if (shop->board->counts.moves > 0) {
        move = ek_mirror_move(grid, &shop->mirror, shop->board->counts.last);
    } else if (ek_grid_cells(grid) % 2 == 1) {
        unsigned centre = ek_grid_cell(grid, grid->width / 2, grid->height / 2);
        for (unsigned colour = grid->colours; colour-- > 0;) {
            bool keeps = move.cell != EK_NO_CELL && shop->mirror.partners[move.colour] == move.colour &&
                         shop->mirror.partners[colour] != colour;
            if (ek_grid_allows(grid, ek_move_at(centre, colour)) && !keeps) move = ek_move_at(centre, colour);
        }
    }
    return ek_grid_allows(grid, move) ? move : (ek_move){0};
}

/* A fault goes only when its own cell loses options, so an opener lies on it or next to it. With no fault there is no
 * opener, since a move would leave its own image unanswered. */
static ek_mirror_plan plan_for_mover(workshop *shop, const faults *before) {
    ek_mirror_plan plan = {.mirror = shop->mirror, .side = ek_board_mover(shop->board), .opener = obvious_opener(shop)};
    if (before->count == 0 || before->count > MOST_FAULTS_MENDED) return plan;
    try_openers_on(shop, before, before->cells[0], &plan);
    for (unsigned direction = 0; direction < EK_NEIGHBOURS; direction++)
        try_openers_on(shop, before, ek_grid_neighbour(&shop->grid, before->cells[0], direction), &plan);
    return plan;
}

static void try_mirror(workshop *shop) {
    faults found = find_faults(shop);
    ek_mirror_plan waiting = {.mirror = shop->mirror, .side = 1 - ek_board_mover(shop->board)};
    if (found.count == 0) judge(shop, ek_board_dead_cells(shop->board), &waiting);
    shop->visit(shop->context, &waiting);
    ek_mirror_plan moving = plan_for_mover(shop, &found);
    shop->visit(shop->context, &moving);
}

/* Gives `colour` each possible partner in turn: the colour of the opposite border first, or else itself. */
static void try_pairings(workshop *shop, unsigned colour) {
    uint8_t *partners = shop->mirror.partners;
    unsigned colours = shop->grid.colours;
    while (colour < colours && partners[colour] != UNPAIRED) colour++;
    if (colour == colours) {
        try_mirror(shop);
        return;
    }
    unsigned opposite = colour <= EK_TOP && colour + 2 < colours ? colour + 2 : colour;
    for (unsigned i = 0; i < colours; i++) {
        unsigned partner = (opposite + i) % colours;
        if (partners[partner] != UNPAIRED) continue;
        partners[colour] = (uint8_t)partner;
        partners[partner] = (uint8_t)colour;
        try_pairings(shop, colour + 1);
        partners[colour] = partners[partner] = UNPAIRED;
    }
}

bool ek_try_mirrors(const ek_board *board, size_t full_board, ek_mirror_visitor *visit, void *context) {
    workshop *shop = malloc(sizeof *shop);
    if (shop == NULL) return false;
    shop->board = board;
    shop->full_board = full_board;
    shop->visit = visit;
    shop->context = context;
    shop->always_fills = ek_grid_count_at_risk(&board->grid) == 0;
    ek_grid_copy(&shop->grid, &board->grid);
    memset(shop->mirror.partners, UNPAIRED, sizeof shop->mirror.partners);
    ek_board_map end = board->grid.width == board->grid.height ? EK_BOARD_MAPS : EK_DIAGONAL;
    for (shop->mirror.map = EK_HALF_TURN; shop->mirror.map < end; shop->mirror.map++) {
        list_suspects(shop);
        try_pairings(shop, 0);
    }
    free(shop);
    return true;
}

typedef struct {
    ek_mirror_plan *plans;
    bool seen[2];
} leaders;

static void keep_leader(void *context, const ek_mirror_plan *plan) {
    leaders *so_far = context;
    if (!so_far->seen[plan->side] || plan->worth > so_far->plans[plan->side].worth) so_far->plans[plan->side] = *plan;
    so_far->seen[plan->side] = true;
}

bool ek_best_mirrors(const ek_board *board, size_t full_board, ek_mirror_plan plans[2]) {
    leaders so_far = {.plans = plans};
    return ek_try_mirrors(board, full_board, keep_leader, &so_far);
}
