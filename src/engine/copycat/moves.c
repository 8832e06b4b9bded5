#include "engine/copycat/moves.h"

#include <ctype.h>
#include <string.h>

#include "base/value/flat_forms.h"

typedef struct {
    ek_work *work;
    ek_keys *names;
    ek_parsed_move *move;
    uint64_t shape;
    bool overflowed, failed;
} parser;

static void add_part(parser *self, int64_t part, bool is_name) {
    ek_parsed_move *move = self->move;
    /* Each later choice must still find room for one part. */
    self->overflowed |= move->part_count + (EK_MOST_CHOICES - move->choice_count) > EK_MOST_PARTS;
    if (self->overflowed) return;
    move->is_name |= (uint64_t)is_name << move->part_count;
    move->parts[move->part_count++] = part;
    self->shape = ek_hash_word(self->shape, is_name);
}

static void add_name(parser *self, const void *text, size_t length) {
    uint32_t number = self->failed ? EK_NO_KEY : ek_keys_add(self->work, self->names, text, length);
    self->failed |= number == EK_NO_KEY;
    add_part(self, number, true);
}

static bool is_letter(char c) { return isalpha((unsigned char)c) || (unsigned char)c >= 128; }

/* A lone letter before a digit is a column, as in "b2", and so a number. */
static size_t parse_token(parser *self, const char *text) {
    enum { MOST_DIGITS = 15 };
    size_t length = 0;
    int64_t number = 0;
    for (; isdigit((unsigned char)text[length]) && length < MOST_DIGITS; length++)
        number = 10 * number + (text[length] - '0');
    if (length > 0) {
        add_part(self, number, false);
        return length;
    }
    while (is_letter(text[length])) length++;
    if (length == 1 && isdigit((unsigned char)text[1])) {
        add_part(self, (unsigned char)text[0], false);
    } else if (length > 0) {
        add_name(self, text, length);
    } else {
        self->shape = ek_hash_word(self->shape, (unsigned char)text[length++]);
    }
    return length;
}

static void add_whole(parser *self, const ek_flat_node *value) {
    ek_bytes text = {0};
    ek_flat_write(value, &text);
    if (text.failed) self->failed = !ek_fail_memory(self->work->error);
    add_name(self, text.data, text.size);
    ek_bytes_free(&text);
}

static void parse_node(parser *self, const ek_flat_node *node) {
    self->shape = ek_hash_word(self->shape, (uint64_t)node->span << 8 | node->kind);
    if (node->kind == EK_FLAT_INTEGER) {
        add_part(self, node->value.integer, false);
    } else if (node->kind == EK_FLAT_TEXT) {
        const ek_symbol *symbol = node->value.symbol;
        for (size_t at = 0; at < symbol->length && !self->overflowed;) at += parse_token(self, symbol->text + at);
    } else if (node->kind != EK_FLAT_TABLE) {
        add_whole(self, node);
    }
}

bool ek_parse_option(ek_work *work, ek_keys *names, const ek_flat_node *option, ek_parsed_move *move) {
    const ek_parsed_move before = *move;
    parser self = {work, names, move, 0, false, false};
    for (const ek_flat_node *node = option; node < ek_flat_next(option) && !self.overflowed; node++) {
        ek_flat_node key = {.kind = node == option ? EK_FLAT_NIL : node->key_kind, .value = node->key};
        self.shape = ek_hash_word(self.shape, ek_flat_hash(&key));
        parse_node(&self, node);
    }
    if (self.overflowed) {
        *move = before;
        self.shape = self.overflowed = 0;
        add_whole(&self, option);
    }
    move->shapes[move->choice_count] = self.shape;
    move->ends[move->choice_count++] = move->part_count;
    return !self.failed;
}

bool ek_same_choice(const ek_parsed_move *a, size_t a_choice, const ek_parsed_move *b, size_t b_choice) {
    size_t a_start = a_choice > 0 ? a->ends[a_choice - 1] : 0, b_start = b_choice > 0 ? b->ends[b_choice - 1] : 0;
    size_t count = a->ends[a_choice] - a_start;
    return a->shapes[a_choice] == b->shapes[b_choice] && count == b->ends[b_choice] - b_start &&
           memcmp(a->parts + a_start, b->parts + b_start, count * sizeof *a->parts) == 0;
}
