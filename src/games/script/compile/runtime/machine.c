#include "games/script/compile/runtime/machine.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TEXT_BYTES = 6 << 20, MOST_IMAGE = 64 << 20, MEMO_BYTES = sizeof(rt_memo) << RT_MEMO_BITS };

typedef struct heap_chunk {
    struct heap_chunk *older;
    size_t size;
    rt_word words[];
} heap_chunk;

void machine_halt(machine *m, machine_halt_cause cause) {
    m->halt = cause;
    _longjmp(*m->escape, 1);
}

void machine_hand_back(machine *m, hand_back_reason reason) {
    m->line = 0;
    m->reason = reason;
    machine_halt(m, HALT_HANDED_BACK);
}

static __attribute__((noreturn)) void fail(rt_machine *core, int line, int reason) {
    machine *m = machine_of(core);
    m->line = line;
    m->reason = (hand_back_reason)reason;
    machine_halt(m, HALT_HANDED_BACK);
}

static __attribute__((noreturn)) void exhaust(rt_machine *core) {
    machine_hand_back(machine_of(core), REASON_INSTRUCTIONS);
}

void machine_check_budget(machine *m) {
    m->unchecked = 0;
    if (!ek_budget_check(m->budget, m->error)) machine_halt(m, HALT_FAILED);
}

static void use_chunk(machine *m, heap_chunk *chunk) {
    m->chunks = chunk;
    m->core.next = m->chunk_start = (char *)chunk->words;
    m->core.end = m->chunk_start + chunk->size;
}

/* The first is not charged, or a script would fit in less memory under Lua alone. A word has room for an address of 48
 * bits. */
static bool add_chunk(machine *m, size_t size) {
    ek_error ignored; /* Lua will meet the same lack, and report it */
    size_t charged = m->chunks != NULL ? size : 0;
    if (!ek_account_charge(&m->account, charged, &ignored)) return false;
    heap_chunk *chunk = malloc(sizeof *chunk + size);
    if (chunk == NULL || rt_is_integer(rt_tagged(chunk, 0) + sizeof *chunk + size)) {
        free(chunk);
        ek_account_refund(&m->account, charged);
        return false;
    }
    *chunk = (heap_chunk){m->chunks, size};
    m->filled += m->chunks != NULL ? m->chunks->size : 0;
    use_chunk(m, chunk);
    return true;
}

static void *allocate(rt_machine *core, unsigned long bytes) {
    machine *m = machine_of(core);
    size_t held = m->filled + m->chunks->size, size = bytes > held ? bytes : held;
    if (bytes > m->most_heap || held + size > m->most_heap || !add_chunk(m, size)) machine_hand_back(m, REASON_MEMORY);
    core->next += bytes;
    return m->chunk_start;
}

void machine_empty_heap(machine *m) {
    while (m->chunks->older != NULL) {
        heap_chunk *newest = m->chunks;
        m->chunks = newest->older;
        ek_account_refund(&m->account, newest->size);
        free(newest);
    }
    use_chunk(m, m->chunks);
    m->filled = 0;
    m->state = RT_NIL;
    m->core.headroom = 0;
}

void machine_forget_texts(machine *m) {
    texts_forget_own(&m->texts);
    ek_account_refund(&m->account, m->text_bytes_charged);
    m->text_bytes_charged = 0;
    m->texts_forgotten++;
    m->longest_text = m->image->longest_text;
    memset(m->core.characters, 0, sizeof m->core.characters);
    memset(m->stand_ins, 0, sizeof m->stand_ins);
    if (m->core.memo != NULL) memset(m->core.memo, 0, MEMO_BYTES);
}

rt_word machine_text(machine *m, const char *bytes, size_t length) {
    if (length > MACHINE_LONGEST_TEXT) machine_hand_back(m, REASON_TEXT);
    rt_word word = texts_intern(&m->texts, bytes, length);
    m->core.spellings = (const rt_spelling *const *)m->texts.all;
    size_t held = m->texts.arena.size;
    if (word == RT_NIL || held > MOST_TEXT_BYTES) machine_hand_back(m, REASON_TEXT);
    if (held > m->text_bytes_charged) {
        ek_error ignored;
        if (!ek_account_charge(&m->account, held - m->text_bytes_charged, &ignored))
            machine_hand_back(m, REASON_MEMORY);
        m->text_bytes_charged = held;
    }
    if (length > m->longest_text) m->longest_text = length;
    return word;
}

machine *machine_new(const machine_image *image, const table_layouts *layouts, const ek_budget *budget) {
    machine *m = calloc(1, sizeof *m);
    if (m == NULL) return NULL;
    m->core.host = (rt_host){.fail = fail, .exhaust = exhaust, .allocate = allocate};
    m->core.fuel = LONG_MAX;
    m->image = image;
    m->layouts = layouts->all;
    m->named_texts = layouts->named_texts;
    m->most_heap = image != NULL ? MACHINE_MOST_HEAP : MOST_IMAGE;
    m->account = ek_account_open(budget, SIZE_MAX, "The script");
    if (image != NULL) {
        memcpy(m->core.constants, image->constants, image->constant_count * sizeof *image->constants);
        m->longest_text = image->longest_text;
    }
    bool remembers = image != NULL && image->uses_memo;
    if (remembers) m->core.memo = calloc(1, MEMO_BYTES);
    if (remembers == (m->core.memo != NULL) && texts_open(&m->texts, image != NULL ? image->texts : NULL) &&
        add_chunk(m, image != NULL ? MACHINE_FIRST_CHUNK : MACHINE_FIRST_CHUNK / 8)) {
        m->core.spellings = (const rt_spelling *const *)m->texts.all;
        return m;
    }
    machine_free(m);
    return NULL;
}

void machine_free(machine *m) {
    if (m == NULL) return;
    if (m->chunks != NULL) machine_empty_heap(m);
    free(m->chunks);
    texts_free(&m->texts);
    ek_account_close(&m->account);
    free(m->answers);
    free(m->core.memo);
    free(m);
}
