#include "base/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool grow(ek_bytes *bytes, size_t extra) {
    if (extra > SIZE_MAX / 4 - bytes->size) return false;
    size_t capacity = bytes->capacity < 128 ? 256 : 2 * bytes->capacity;
    if (capacity <= bytes->size + extra) capacity = bytes->size + extra + 1;
    uint8_t *data = realloc(bytes->data, capacity);
    if (data == NULL) return false;
    bytes->data = data;
    bytes->capacity = capacity;
    return true;
}

uint8_t *ek_bytes_room(ek_bytes *bytes, size_t extra) {
    if (extra >= bytes->capacity - bytes->size && !grow(bytes, extra)) bytes->failed = true;
    return bytes->failed ? NULL : bytes->data + bytes->size;
}

void ek_bytes_add(ek_bytes *bytes, const void *data, size_t size) {
    uint8_t *place = ek_bytes_room(bytes, size);
    if (place == NULL || size == 0) return;
    memcpy(place, data, size);
    bytes->size += size;
}

void ek_bytes_add_byte(ek_bytes *bytes, uint8_t byte) {
    uint8_t *place = ek_bytes_room(bytes, 1);
    if (place == NULL) return;
    *place = byte;
    bytes->size++;
}

void ek_bytes_add_text(ek_bytes *bytes, const char *text) { ek_bytes_add(bytes, text, strlen(text)); }

void ek_bytes_format(ek_bytes *bytes, const char *format, ...) {
    for (size_t room = 128;;) {
        char *place = (char *)ek_bytes_room(bytes, room);
        if (place == NULL) return;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(place, room + 1, format, arguments);
        va_end(arguments);
        if (length < 0) return;
        if ((size_t)length <= room) {
            bytes->size += (size_t)length;
            return;
        }
        room = (size_t)length;
    }
}

const char *ek_bytes_text(ek_bytes *bytes) {
    uint8_t *end = ek_bytes_room(bytes, 0);
    if (end == NULL) return "";
    *end = '\0';
    return (const char *)bytes->data;
}

void ek_bytes_free(ek_bytes *bytes) {
    free(bytes->data);
    *bytes = (ek_bytes){0};
}

/* Seven bits a byte, lowest first; the top bit says that more follow. */
void ek_pack_unsigned(ek_bytes *bytes, uint64_t number) {
    uint8_t *place = ek_bytes_room(bytes, 10);
    if (place == NULL) return;
    for (; number >= 0x80; number >>= 7) *place++ = (uint8_t)(number | 0x80);
    *place++ = (uint8_t)number;
    bytes->size = (size_t)(place - bytes->data);
}

uint64_t ek_unpack_unsigned(ek_reader *reader) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && reader->left > 0 && !reader->failed; shift += 7) {
        uint8_t byte = *reader->data++;
        reader->left--;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return number;
    }
    reader->failed = true;
    return 0;
}

/* The sign goes into the lowest bit, so that small negative numbers stay short. */
void ek_pack_signed(ek_bytes *bytes, int64_t number) {
    ek_pack_unsigned(bytes, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
}

int64_t ek_unpack_signed(ek_reader *reader) {
    uint64_t folded = ek_unpack_unsigned(reader);
    return (int64_t)(folded & 1 ? ~(folded >> 1) : folded >> 1);
}

void ek_pack_real(ek_bytes *bytes, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    ek_pack_unsigned(bytes, bits);
}

double ek_unpack_real(ek_reader *reader) {
    uint64_t bits = ek_unpack_unsigned(reader);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

void ek_pack_text(ek_bytes *bytes, const char *text) { ek_bytes_add(bytes, text, strlen(text) + 1); }

const char *ek_unpack_text(ek_reader *reader) {
    const uint8_t *end = reader->failed || reader->left == 0 ? NULL : memchr(reader->data, '\0', reader->left);
    if (end == NULL) {
        reader->failed = true;
        return "";
    }
    const char *text = (const char *)reader->data;
    reader->left -= (size_t)(end + 1 - reader->data);
    reader->data = end + 1;
    return text;
}
