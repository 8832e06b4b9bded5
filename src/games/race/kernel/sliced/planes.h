/* Arithmetic on many games at once. A plane holds one bit of each game, and a number is an array of planes, lowest bit
 * first. The file that includes this defines:
 *   plane        a 64-bit word, or a vector of them;
 *   TARGET       the attribute that lets a function use that vector;
 *   any          whether a plane has a bit set;
 *   busy_words   a plane whose words are all ones where the given one's are not zero;
 *   rotate_24    a plane with each word rotated 24 bits to the left. */
#ifndef EK_GAMES_RACE_SLICED_PLANES_H
#define EK_GAMES_RACE_SLICED_PLANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __has_feature
#define CLANG_SANITIZES (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define CLANG_SANITIZES 0
#endif

/* Inlined, a function's bit counts become constants, its loops unroll and its planes stay in registers. Instrumented
 * builds run the same code without the copies, which would take them long to compile. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || CLANG_SANITIZES
#define INLINE static inline TARGET
#define UNROLLED
#define BY_FOURS
#else
#define INLINE static inline TARGET __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 10")
#define BY_FOURS _Pragma("GCC unroll 4")
#endif

enum { WORD_GAMES = 64, PLANE_WORDS = sizeof(plane) * 8 / WORD_GAMES, PLANE_GAMES = PLANE_WORDS * WORD_GAMES };

#define NO_GAMES ((plane){0})
#define ALL_GAMES (~NO_GAMES)

INLINE plane all_if(bool condition) { return NO_GAMES - (uint64_t)condition; }
INLINE plane blend(plane mask, plane if_set, plane if_clear) { return if_clear ^ (mask & (if_set ^ if_clear)); }

INLINE plane from_words(const uint64_t words[PLANE_WORDS]) {
    plane bits;
    memcpy(&bits, words, sizeof bits);
    return bits;
}

INLINE plane first_games(uint64_t count) {
    if (count >= PLANE_GAMES) return ALL_GAMES;
    uint64_t words[PLANE_WORDS] = {0};
    for (uint64_t word = 0; word < count / WORD_GAMES; word++) words[word] = UINT64_MAX;
    words[count / WORD_GAMES] = (UINT64_C(1) << count % WORD_GAMES) - 1;
    return from_words(words);
}

INLINE uint64_t count_games(const plane *games) {
    uint64_t count = 0;
    UNROLLED for (size_t i = 0; i < PLANE_WORDS; i++) {
        uint64_t word;
        memcpy(&word, (const char *)games + i * sizeof word, sizeof word);
        count += (uint64_t)__builtin_popcountll(word);
    }
    return count;
}

INLINE void set_number(plane *number, unsigned bits, uint64_t value) {
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) number[bit] = all_if(value >> bit & 1);
}

/* Each of these changes the number in the given games, and gives those in which it wrapped around. */
INLINE plane increment(plane *number, unsigned bits, plane games) {
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) {
        plane before = number[bit];
        number[bit] = before ^ games;
        games &= before;
    }
    return games;
}

INLINE plane decrement(plane *number, unsigned bits, plane games) {
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) {
        number[bit] ^= games;
        games &= number[bit];
    }
    return games;
}

/* Adds in every game, and gives the carry. */
INLINE plane add(plane *sum, const plane *addend, unsigned bits) {
    plane carry = NO_GAMES;
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) {
        plane odd = sum[bit] ^ addend[bit];
        sum[bit] = odd ^ carry;
        carry = blend(odd, carry, addend[bit]);
    }
    return carry;
}

INLINE plane differs(const plane *left, const plane *right, unsigned bits) {
    plane games = NO_GAMES;
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) games |= left[bit] ^ right[bit];
    return games;
}

INLINE plane exceeds(const plane *left, const plane *right, unsigned bits) {
    plane games = NO_GAMES;
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) games = blend(left[bit] ^ right[bit], left[bit], games);
    return games;
}

/* `limit` must fit in `bits`. */
INLINE plane exceeds_limit(const plane *number, unsigned bits, uint64_t limit) {
    plane games = NO_GAMES;
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) {
        games = limit >> bit & 1 ? games & number[bit] : games | number[bit];
    }
    return games;
}

enum { DIGIT_BITS = 3, DIGIT_VALUES = 1 << DIGIT_BITS };

/* Splits `games` by the value of a three-bit number. */
INLINE void split_by_digit(const plane *digit, plane games, plane parts[DIGIT_VALUES]) {
    plane odd = games & digit[0], even = games ^ odd;
    plane quarters[4] = {even & ~digit[1], odd & ~digit[1], even & digit[1], odd & digit[1]};
    UNROLLED for (unsigned value = 0; value < 4; value++) {
        parts[value] = quarters[value] & ~digit[2];
        parts[value + 4] = quarters[value] & digit[2];
    }
}

/* Adds to `counts[v]` how many of `games` have the value v, up to `highest`. `bits` is at least DIGIT_BITS. */
static inline TARGET void count_by_value(const plane *number, unsigned bits, plane games, uint64_t highest,
                                         uint64_t *counts) {
    for (uint64_t base = 0; base <= highest; base += DIGIT_VALUES) {
        plane group = games, parts[DIGIT_VALUES];
        for (unsigned bit = DIGIT_BITS; bit < bits; bit++) group &= base >> bit & 1 ? number[bit] : ~number[bit];
        if (!any(group)) continue;
        split_by_digit(number, group, parts);
        for (uint64_t digit = 0; digit < DIGIT_VALUES && base + digit <= highest; digit++) {
            counts[base + digit] += count_games(&parts[digit]);
        }
    }
}

#endif
