/* The copier's moves are fixed, so its worth is the worst ending that can be reached, and a search of the reachable
 * positions proves it. The search goes depth first, by which a line that returns to an open position shows a cycle. */
#include "engine/copycat/verify.h"

enum { LONGEST_GAME = 2000 }; /* turns */

static void note(ek_copy_record *record, ek_copy_result result) {
    if (result > record->worst) record->worst = result;
}

void ek_copier_play(ek_copier *copier, uint64_t games, ek_copy_result acceptable, uint64_t limit,
                    ek_copy_record *record) {
    record->worst = EK_COPY_WINS;
    for (uint64_t game = 0; game < games && record->worst <= acceptable && copier->driver->spent < limit; game++) {
        ek_copy_result result = EK_COPY_GOES_ON;
        for (unsigned turn = 0; turn < LONGEST_GAME && result == EK_COPY_GOES_ON; turn++) {
            if (copier->driver->spent >= limit) return;
            result = ek_copier_step(copier, turn == 0, NULL);
        }
        record->games++;
        record->wins += result == EK_COPY_WINS;
        if (result != EK_COPY_GOES_ON) note(record, result);
    }
}

typedef enum { UNSEEN, OPEN, CLOSED } position_state;

typedef struct {
    uint32_t position;
    bool closes; /* all that follows it has been searched once this entry is reached */
} stack_entry;

typedef struct {
    ek_copier *copier;
    ek_work *work;
    ek_copy_record *record;
    ek_copy_result acceptable;
    uint64_t limit;
    ek_keys positions;
    uint8_t *states;
    stack_entry *stack;
    size_t height;
    ek_bytes saved;
} search;

static bool push(search *self, stack_entry entry) {
    if (!EK_RESERVE(self->work, self->stack, self->height + 1)) return false;
    self->stack[self->height++] = entry;
    return true;
}

static bool reach_position(search *self) {
    if (!ek_copier_save(self->copier, &self->saved)) return false;
    uint32_t known = self->positions.count;
    uint32_t number = ek_keys_add(self->work, &self->positions, self->saved.data, self->saved.size);
    if (number == EK_NO_KEY || !EK_RESERVE(self->work, self->states, self->positions.count)) return false;
    if (number == known) self->states[number] = UNSEEN;
    if (self->states[number] == OPEN) note(self->record, EK_COPY_DRAWS);
    self->copier->driver->spent += self->saved.size / 64; /* which also bounds the memory */
    return self->states[number] != UNSEEN || push(self, (stack_entry){number, false});
}

static bool goes_on(search *self) {
    if (self->record->worst <= self->acceptable && self->copier->driver->spent >= self->limit)
        note(self->record, EK_COPY_TOO_DEEP);
    return self->record->worst <= self->acceptable;
}

/* EK_NO_KEY stands before `begin`. */
static void expand(search *self, uint32_t position) {
    ek_odometer path = {.length = 0};
    do {
        size_t size = 0;
        const uint8_t *bytes = position != EK_NO_KEY ? ek_keys_at(&self->positions, position, &size) : NULL;
        bool loaded = bytes == NULL || ek_copier_load(self->copier, bytes, size);
        ek_copy_result result = loaded ? ek_copier_step(self->copier, bytes == NULL, &path) : EK_COPY_FAILED;
        note(self->record, result == EK_COPY_GOES_ON && !reach_position(self) ? EK_COPY_FAILED : result);
    } while (ek_odometer_advance(&path) && goes_on(self));
}

void ek_copier_search(ek_copier *copier, ek_copy_result acceptable, uint64_t limit, ek_copy_record *record) {
    search self = {
        .copier = copier, .work = &copier->driver->work, .record = record, .acceptable = acceptable, .limit = limit};
    record->worst = EK_COPY_WINS;
    expand(&self, EK_NO_KEY);
    while (self.height > 0 && goes_on(&self)) {
        stack_entry entry = self.stack[--self.height];
        if (entry.closes) self.states[entry.position] = CLOSED;
        if (self.states[entry.position] != UNSEEN) continue;
        self.states[entry.position] = OPEN;
        if (push(&self, (stack_entry){entry.position, true})) {
            expand(&self, entry.position);
        } else {
            note(record, EK_COPY_FAILED);
        }
    }
    record->positions = self.positions.count;
    ek_keys_free(self.work, &self.positions);
    ek_work_free(self.work, self.states);
    ek_work_free(self.work, self.stack);
    ek_bytes_free(&self.saved);
}
