#include "engine/handful/handful.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_DICE = 16 };

/* Where single draws come from: the stream if there is one, and else the oracle. */
typedef struct {
    ek_random *random;
    ek_oracle *oracle;
    ek_stream stream;
} source;

static inline ek_answer roll(source from, uint64_t faces) {
    return from.random != NULL ? (ek_answer)ek_random_below(from.random, faces)
                               : from.oracle->roll(from.oracle, from.stream, faces);
}

static inline ek_answer spin(source from, const uint64_t *weights, size_t count) {
    return from.random != NULL ? (ek_answer)ek_random_weighted(from.random, weights, count)
                               : from.oracle->spin(from.oracle, from.stream, weights, count);
}

static int compare_faces(const void *first, const void *second) {
    int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

/* Without branches, since the processor cannot predict dice. */
static inline void insert_face(int64_t *faces, size_t count, int64_t face) {
    for (size_t i = 0; i < count; i++) {
        int64_t held = faces[i];
        faces[i] = held < face ? held : face;
        face = held < face ? face : held;
    }
    faces[count] = face;
}

static inline bool draw_dice(source from, const ek_handful *handful, int64_t *result) {
    bool few = handful->count <= FEW_DICE;
    for (size_t die = 0; die < handful->count; die++) {
        ek_answer face =
            handful->weights != NULL ? spin(from, handful->weights, handful->kinds) : roll(from, handful->kinds);
        if (face == EK_STOP) return false;
        result[die] = face;
        if (few) insert_face(result, die, face);
    }
    if (!few) qsort(result, handful->count, sizeof *result, compare_faces);
    return true;
}

static inline bool draw_sum(source from, const ek_handful *handful, int64_t *result) {
    *result = 0;
    for (size_t die = 0; die < handful->count; die++) {
        ek_answer face = roll(from, handful->kinds);
        if (face == EK_STOP) return false;
        *result += handful->values != NULL ? handful->values[face] : face + 1;
    }
    return true;
}

/* Meanwhile `result` holds the cards that are left, as weights. */
static inline bool draw_cards(source from, const ek_handful *handful, int64_t *result) {
    if (handful->kinds == 0) return true;
    uint64_t *left = memcpy(result, handful->weights, handful->kinds * sizeof *result);
    for (size_t card = 0; card < handful->count; card++) {
        ek_answer kind = spin(from, left, handful->kinds);
        if (kind == EK_STOP) return false;
        left[kind]--;
    }
    for (size_t kind = 0; kind < handful->kinds; kind++) left[kind] = handful->weights[kind] - left[kind];
    return true;
}

static inline bool draw(source from, const ek_handful *handful, int64_t *result) {
    if (handful->kind == EK_DICE) return draw_dice(from, handful, result);
    return handful->kind == EK_DEAL ? draw_cards(from, handful, result) : draw_sum(from, handful, result);
}

__attribute__((flatten, nonnull(2))) void ek_handful_draw(const ek_handful *handful, ek_random *random,
                                                          int64_t *result) {
    draw((source){.random = random}, handful, result);
}

bool ek_handful_ask_each(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    return draw((source){.oracle = oracle, .stream = stream}, handful, result);
}
