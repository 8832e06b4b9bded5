/* The usual mirror images of a move. A map may exchange pairs of its numbers, reflect numbers within their ranges, and
 * swap names. The ranges are those of the moves that the game was seen to offer, so nothing need be known of a board.
 */
#ifndef EK_COPYCAT_MAPS_H
#define EK_COPYCAT_MAPS_H

#include "engine/copycat/moves.h"

enum { EK_MOST_NUMBERS = 6, EK_MOST_NAMES = 12 }; /* that a map may move */

typedef struct {
    uint8_t sources[EK_MOST_NUMBERS]; /* where each number of the image comes from */
    unsigned reflected;               /* a bit for each number */
    /* Each kind of move has its own ranges, where the parts that are not moved make the kind. A domino that lies across
     * starts in fewer columns than one that lies down. */
    bool ranges_by_kind;
    uint8_t partners[EK_MOST_NAMES]; /* of the names below */
} ek_move_map;

/* The maps for one set of moves, and the one in hand. All zeros is empty; its memory is that of the work's pool. */
typedef struct {
    const ek_keys *moves; /* each an ek_parsed_move */
    size_t number_count, name_count;
    uint32_t names[EK_MOST_NAMES];
    ek_move_map *list; /* the simplest first */
    size_t count;

    ek_move_map map;
    ek_keys kinds;
    struct ek_number_ranges *ranges; /* by kind */
} ek_move_maps;

/* Borrows `moves`, which must not change until the maps are listed again. */
bool ek_maps_list(ek_work *work, ek_move_maps *maps, const ek_keys *moves);

/* Takes one in hand. `*action` is a hash of what it does to the moves, so that maps which agree are tried once. */
bool ek_maps_select(ek_work *work, ek_move_maps *maps, size_t index, uint64_t *action);

ek_parsed_move ek_maps_image(const ek_move_maps *maps, const ek_parsed_move *move);

/* Of the map in hand: "same", "reflected", "exchanged", "reflected_and_exchanged" or "swapped_names". */
const char *ek_maps_name(const ek_move_maps *maps);

/* Appends words that follow "answering each move with": "the same move with its numbers reflected". */
void ek_maps_describe(const ek_move_maps *maps, const ek_keys *names, ek_bytes *words);

#endif
