/* Reads a whole store to find damage before a client does. What it finds goes to the store's health. */
#ifndef EK_RUNTIME_STORE_VERIFIER_H
#define EK_RUNTIME_STORE_VERIFIER_H

#include <pthread.h>

#include "runtime/store/sql.h"

/* SQLite's own check, for a store of any format. Damage becomes the connection's failure. */
void ek_verify_structure(ek_sql *sql);

/* All zeros is idle. */
typedef struct {
    ek_sql sql;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_stopping;
} ek_verifier;

/* Checks the structure and every checksum, on a connection of its own to the same store. A small store is checked
 * before this returns, and a large one by a thread. */
void ek_verifier_start(ek_verifier *verifier, ek_sql *store);
void ek_verifier_stop(ek_verifier *verifier);

#endif
