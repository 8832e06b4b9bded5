/* From planes of plain words to the single games in them, and back. */
#ifndef EK_GAMES_RACE_SLICED_UNSLICE_H
#define EK_GAMES_RACE_SLICED_UNSLICE_H

#include "games/race/kernel/sliced/words.h"

#include "games/race/kernel/sliced/planes.h"

enum { BYTE_BITS = 8 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

INLINE unsigned lowest(uint64_t bits) { return (unsigned)__builtin_ctzll(bits); }

INLINE void swap_bits(plane *low, plane *high, unsigned shift, plane mask) {
    plane differing = (*low >> shift ^ *high) & mask;
    *high ^= differing;
    *low ^= differing << shift;
}

/* Transposes each byte's square of bits across the eight planes. Byte b of plane p then holds game 8b + p. */
INLINE void transpose(plane planes[BYTE_BITS]) {
    UNROLLED for (unsigned i = 0; i < 4; i++) swap_bits(&planes[i], &planes[i + 4], 4, 0x0f0f0f0f0f0f0f0fU);
    UNROLLED for (unsigned i = 0; i < 4; i++) {
        swap_bits(&planes[i + (i & 2)], &planes[i + (i & 2) + 2], 2, 0x3333333333333333U);
    }
    UNROLLED for (size_t i = 0; i < 4; i++) swap_bits(&planes[2 * i], &planes[2 * i + 1], 1, 0x5555555555555555U);
}

/* Where a game's byte lies in memory after that. */
INLINE unsigned byte_of(unsigned game) {
    unsigned byte = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? game / BYTE_BITS : BYTE_BITS - 1 - game / BYTE_BITS;
    return game % BYTE_BITS * BYTE_BITS + byte;
}

/* Of bytes that ascend and are under 128, how many are at most `limit`. */
INLINE unsigned bytes_up_to(uint64_t bytes, unsigned limit) {
    return (unsigned)(((((limit | 0x80) * EACH_BYTE - bytes) >> 7) & EACH_BYTE) * EACH_BYTE >> 56);
}

/* The place of the set bit that has `rank` others below it: first its byte, by the running sums of each byte's bits,
 * and then likewise within that byte. */
INLINE unsigned select_bit(uint64_t bits, unsigned rank) {
    uint64_t sums = bits - (bits >> 1 & 0x55 * EACH_BYTE);
    sums = (sums & 0x33 * EACH_BYTE) + (sums >> 2 & 0x33 * EACH_BYTE);
    sums = ((sums + (sums >> 4)) & 0x0f * EACH_BYTE) * EACH_BYTE;
    unsigned place = bytes_up_to(sums, rank) * BYTE_BITS;
    rank -= (unsigned)(sums << BYTE_BITS >> place & UINT8_MAX);
    uint64_t spread =
        ((((bits >> place & UINT8_MAX) * EACH_BYTE & 0x8040201008040201U) + 0x7f * EACH_BYTE) >> 7) & EACH_BYTE;
    return place + bytes_up_to(spread * EACH_BYTE, rank);
}

#endif
