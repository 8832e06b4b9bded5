/* What is known to be wrong with a store. Any thread may read or note it. */
#ifndef EK_RUNTIME_STORE_HEALTH_H
#define EK_RUNTIME_STORE_HEALTH_H

#include <stdatomic.h>

#include "base/error.h"

/* All zeros is sound. */
typedef struct {
    atomic_bool is_corrupt;        /* SQLite's own structure is, so nothing more is written */
    _Atomic int64_t damaged_job;   /* the number of a job with a document that fails its checksum, or 0 */
    atomic_int last_write_failure; /* an SQLite code; 0 after a success */
} ek_store_health;

/* These fill `error` with what a user should do about it, and return false. `failure` is an SQLite code. */
bool ek_fail_store(const char *path, int failure, ek_error *error);
bool ek_fail_damaged_job(const char *path, const char *id, ek_error *error);

#endif
