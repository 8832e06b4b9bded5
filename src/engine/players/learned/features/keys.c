#include "engine/players/learned/features/keys.h"

#include <string.h>

#include "engine/players/learned/features/names.h"

/* Not <ctype.h>, whose answers follow the locale. */
static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static int folded(char c) { return is_upper(c) ? c - 'A' + 'a' : c; }

static bool is_word_edge(const ek_symbol *key, size_t at) {
    if (at == 0 || at == key->length) return true;
    char before = key->text[at - 1], after = key->text[at];
    if (!is_digit(before) && !is_upper(before) && !is_lower(before)) return true;
    return is_upper(after) ? !is_upper(before) : is_lower(after) ? is_digit(before) : !is_digit(after);
}

static bool has_word_at(const ek_symbol *key, size_t at, const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (folded(key->text[at + i]) != folded(word[i])) return false;
    return is_word_edge(key, at) && is_word_edge(key, at + length);
}

static learned_key by_numbers(const ek_symbol *key) {
    learned_key read = {.family = NAME_AMOUNT};
    size_t numbers = 0;
    for (size_t at = 0; at < key->length; at++) {
        char c = key->text[at];
        bool continues = is_digit(c) && at > 0 && is_digit(key->text[at - 1]);
        if (!continues) read.family = learned_name(read.family, is_digit(c) ? '0' : (uint8_t)c);
        numbers += is_digit(c) && !continues;
        if (is_digit(c) && read.number < 1000000) read.number = read.number * 10 + (c - '0');
    }
    if (numbers != 1) read.number = 0;
    return read;
}

learned_key learned_read_key(const ek_symbol *key, const char *const *sides, size_t side_count) {
    learned_key read = by_numbers(key);
    size_t longest = 0;
    for (size_t side = 0; side < side_count && side_count > 1; side++) {
        size_t length = strlen(sides[side]);
        for (size_t at = 0; length > longest && at + length <= key->length; at++) {
            if (!has_word_at(key, at, sides[side], length)) continue;
            uint64_t after = ek_text_hash(key->text + at + length, key->length - at - length);
            read = (learned_key){learned_name(ek_text_hash(key->text, at), after), (int32_t)side + 1, true};
            longest = length;
        }
    }
    return read;
}
