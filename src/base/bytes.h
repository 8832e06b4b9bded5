/* A growing buffer and a checked reader, for text and for portable binary records. Failures are sticky in both. */
#ifndef EK_BYTES_H
#define EK_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zeros is an empty buffer. Set `size` to 0 to use it again. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} ek_bytes;

/* Makes room for `extra` more bytes and one NUL, and gives their place, or NULL. The caller advances `size`. */
uint8_t *ek_bytes_room(ek_bytes *bytes, size_t extra);
void ek_bytes_add(ek_bytes *bytes, const void *data, size_t size);
void ek_bytes_add_byte(ek_bytes *bytes, uint8_t byte);
void ek_bytes_add_text(ek_bytes *bytes, const char *text);
void ek_bytes_format(ek_bytes *bytes, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The contents with a NUL after them, valid until the next change; "" after a failure. */
const char *ek_bytes_text(ek_bytes *bytes);
void ek_bytes_free(ek_bytes *bytes);

void ek_pack_unsigned(ek_bytes *bytes, uint64_t number);
void ek_pack_signed(ek_bytes *bytes, int64_t number);
void ek_pack_real(ek_bytes *bytes, double number);
void ek_pack_text(ek_bytes *bytes, const char *text);

/* Safe on any bytes: past the end or on a malformed item it sets `failed` and gives 0 or "". */
typedef struct {
    const uint8_t *data;
    size_t left;
    bool failed;
} ek_reader;

uint64_t ek_unpack_unsigned(ek_reader *reader);
int64_t ek_unpack_signed(ek_reader *reader);
double ek_unpack_real(ek_reader *reader);
const char *ek_unpack_text(ek_reader *reader); /* points into the reader's bytes */

#endif
