/* A move is all that one side chooses before the other does. Here it is taken apart into its numbers and names, however
 * the script writes its options: 3, "b2", "take 2", {row = 1, across = true}. */
#ifndef EK_COPYCAT_MOVES_H
#define EK_COPYCAT_MOVES_H

#include "base/value/flat.h"
#include "engine/graph/keys.h"

enum { EK_MOST_CHOICES = 6, EK_MOST_PARTS = 16 };

/* All zeros has no choice yet. Equal moves have equal bytes. */
typedef struct {
    int64_t parts[EK_MOST_PARTS];     /* a number, or a name's place among the names */
    uint64_t shapes[EK_MOST_CHOICES]; /* of each option: a hash of all but its parts */
    uint8_t ends[EK_MOST_CHOICES];    /* of each option's parts */
    uint8_t choice_count, part_count;
    uint64_t is_name; /* a bit for each part */
} ek_parsed_move;

/* Appends one option to a move that has room for another choice. An option with too many parts counts as one name. */
bool ek_parse_option(ek_work *work, ek_keys *names, const ek_flat_node *option, ek_parsed_move *move);

/* Whether two moves have the same option at this choice. */
bool ek_same_choice(const ek_parsed_move *a, size_t a_choice, const ek_parsed_move *b, size_t b_choice);

#endif
