/* The store's folder and file: locking, opening, upgrading and checking them. */
#ifndef EK_RUNTIME_STORE_DATABASE_H
#define EK_RUNTIME_STORE_DATABASE_H

#include <limits.h>
#include <sys/types.h>

#include "runtime/store/verifier.h"

typedef struct {
    char path[PATH_MAX];
    int folder; /* a descriptor, which holds the lock */
    ino_t inode;
    bool is_accepted;
    ek_store_health health;
    ek_sql sql;
    ek_verifier verifier;
} ek_database;

/* `*is_foreign` says that a failure is because another server holds it, or a newer release wrote it. A store that is
 * refused, or is found corrupt, is left as it was. Close it after a failure too. */
bool ek_database_open(ek_database *database, const char *folder, bool *is_foreign, ek_error *error);
void ek_database_close(ek_database *database);

/* From any thread. */
bool ek_database_has_moved(const ek_database *database);

#endif
