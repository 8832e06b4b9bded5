#include "base/text/utf8.h"

#include <stdint.h>
#include <string.h>

size_t ek_utf8_character(const char *text, size_t left) {
    static const uint32_t lowest_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (left == 0 || bytes[0] == 0) return 0;
    if (bytes[0] < 0x80) return 1;
    size_t length = bytes[0] >= 0xf8 ? 0 : bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : bytes[0] >= 0xc0 ? 2 : 0;
    if (length == 0 || length > left) return 0;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < lowest_of_length[length] || code > 0x10ffff || surrogate ? 0 : length;
}

bool ek_utf8_valid(const char *text, size_t length) {
    for (size_t at = 0, step; at < length; at += step) {
        step = ek_utf8_character(text + at, length - at);
        if (step == 0) return false;
    }
    return true;
}

void ek_utf8_repair(char *text) {
    for (size_t at = 0, length = strlen(text); at < length;) {
        size_t step = ek_utf8_character(text + at, length - at);
        if (step == 0) text[at++] = '?';
        at += step;
    }
}
