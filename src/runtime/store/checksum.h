/* SQLite checks its own structure but not what the rows hold, so the store keeps a CRC-32 of that. */
#ifndef EK_RUNTIME_STORE_CHECKSUM_H
#define EK_RUNTIME_STORE_CHECKSUM_H

#include <sqlite3.h>
#include <stddef.h>
#include <stdint.h>

/* Goes on from `sum`, which is 0 at first. */
uint32_t ek_checksum(uint32_t sum, const void *data, size_t size);

/* Adds crc32(X) and is_utf8(X) to the connection's SQL. Gives an SQLite code. */
int ek_add_checksum_functions(sqlite3 *connection);

#endif
