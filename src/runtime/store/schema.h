/* The store's tables, and the steps from each earlier format. */
#ifndef EK_RUNTIME_STORE_SCHEMA_H
#define EK_RUNTIME_STORE_SCHEMA_H

#include "runtime/store/sql.h"

/* Raise this with any change to the tables, add the step from the last version in schema.c, and add a fixture. */
enum { EK_STORE_VERSION = 2 };

/* SQL for what a job's `checksum` should be. Its id and status are covered by their indexes. */
#define EK_JOB_CHECKSUM "crc32(task || game || created)"

/* From `version`, which is 0 for an empty file. Each step is one transaction. */
bool ek_schema_upgrade(ek_sql *sql, int64_t version, ek_error *error);

#endif
