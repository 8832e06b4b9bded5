#include "engine/graph/sample/alias.h"

/* The largest holds a turn at the limit on branches. */
const uint32_t ek_die_sizes[] = {0,    1,    2,    3,    4,     5,     6,     7,      8,      10,     12,
                                 14,   16,   20,   24,   32,    48,    64,    96,     128,    256,    512,
                                 1024, 2048, 4096, 8192, 16384, 32768, 65536, 131072, 262144, 1048576};

#define MOST_FACES (UINT32_C(1) << (32 - EK_DIE_CODE_BITS))

typedef struct {
    const ek_markov *markov;
    ek_die *dice;      /* by state */
    double *shares;    /* by face of the die at hand: what its first result has yet to be given, in faces */
    uint32_t *waiting; /* its faces: from the front those short of a whole share, from the back the others */
} maker;

static uint32_t code_for(uint32_t results) {
    uint32_t code = 1;
    while (code < EK_DIE_CODE_MASK && ek_die_sizes[code] < results) code++;
    return code;
}

static ek_die die_for(const maker *making, uint32_t target) {
    uint32_t endless = ek_endless(making->markov);
    return target < endless ? making->dice[target] : (target - endless) << EK_DIE_CODE_BITS | EK_STOP_CODE;
}

/* Vose's method: each face that is short of a whole share is filled up from one that has more. */
static void fill_faces(const maker *making, uint32_t state, const ek_alias_tables *dice) {
    const ek_rows *rows = ek_counted_rows(making->markov);
    uint32_t first = making->dice[state] >> EK_DIE_CODE_BITS,
             size = ek_die_sizes[making->dice[state] & EK_DIE_CODE_MASK];
    ek_face *faces = &dice->faces[first];
    uint32_t(*rewards)[2] = dice->rewards != NULL ? &dice->rewards[first] : NULL;
    double *shares = making->shares;
    uint32_t *waiting = making->waiting, short_count = 0, full_first = size, results = ek_row_length(rows, state);
    for (uint32_t face = 0; face < size; face++) {
        uint32_t edge = rows->starts[state] + (face < results ? face : 0);
        ek_die result = die_for(making, rows->targets[edge]);
        faces[face] = (ek_face){0, {result, result}};
        if (rewards != NULL) rewards[face][0] = rewards[face][1] = making->markov->rewards[edge];
        shares[face] = face < results ? rows->chances[edge] * size : 0;
        waiting[shares[face] < 1 ? short_count++ : --full_first] = face;
    }
    while (short_count > 0 && full_first < size) {
        uint32_t filled = waiting[--short_count], giver = waiting[full_first];
        faces[filled].threshold = (uint64_t)(shares[filled] * 0x1p64);
        faces[filled].results[1] = faces[giver].results[0];
        if (rewards != NULL) rewards[filled][1] = rewards[giver][0];
        shares[giver] = (shares[giver] - 1) + shares[filled];
        if (shares[giver] < 1) waiting[short_count++] = waiting[full_first++];
    }
}

bool ek_alias_tables_make(ek_work *work, const ek_markov *markov, ek_alias_tables *dice) {
    const ek_rows *rows = ek_counted_rows(markov);
    maker making = {.markov = markov};
    if (!EK_ALLOC(work, making.dice, rows->count)) return false;
    uint32_t face_count = 0;
    for (uint32_t state = 0; state < rows->count; state++) {
        uint32_t code = code_for(ek_row_length(rows, state));
        making.dice[state] = face_count << EK_DIE_CODE_BITS | code;
        face_count += ek_die_sizes[code];
        if (face_count >= MOST_FACES || ek_die_sizes[code] < ek_row_length(rows, state))
            return ek_fail(work->error, EK_BEYOND_LIMIT, NULL, "The game's moves pass the limit of a table for play.");
    }
    /* A thrown stop points at the face with its number. */
    size_t room = face_count > markov->ending_count ? face_count : markov->ending_count + 1;
    if (!EK_TRIM(work, dice->faces, room) || (markov->rewards != NULL && !EK_TRIM(work, dice->rewards, face_count)))
        return false;
    for (uint32_t state = 0; state < rows->count; state++) {
        uint32_t size = ek_die_sizes[making.dice[state] & EK_DIE_CODE_MASK];
        if (!EK_RESERVE(work, making.shares, size) || !EK_RESERVE(work, making.waiting, size) ||
            !ek_work_spend(work, size))
            return false;
        fill_faces(&making, state, dice);
    }
    dice->of_state = making.dice;
    dice->beginning = making.dice[EK_BEGINNING];
    ek_work_free(work, making.shares);
    ek_work_free(work, making.waiting);
    return true;
}
