#include "runtime/store/checksum.h"

#include <zlib.h>

#include "base/text/text.h"

uint32_t ek_checksum(uint32_t sum, const void *data, size_t size) {
    return size == 0 ? sum : (uint32_t)crc32_z(sum, data, size);
}

static void sql_crc32(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const void *data = sqlite3_value_blob(values[0]);
    sqlite3_result_int64(context, ek_checksum(0, data, (size_t)sqlite3_value_bytes(values[0])));
}

static void sql_is_utf8(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const char *text = sqlite3_value_blob(values[0]);
    sqlite3_result_int(context, text != NULL && ek_utf8_valid(text, (size_t)sqlite3_value_bytes(values[0])));
}

int ek_add_checksum_functions(sqlite3 *connection) {
    enum { FLAGS = SQLITE_UTF8 | SQLITE_DETERMINISTIC };
    int result = sqlite3_create_function(connection, "crc32", 1, FLAGS, NULL, sql_crc32, NULL, NULL);
    return result != SQLITE_OK
               ? result
               : sqlite3_create_function(connection, "is_utf8", 1, FLAGS, NULL, sql_is_utf8, NULL, NULL);
}
