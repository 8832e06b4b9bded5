/* Counting the memory that work holds, so that too much of it ends in an error. */
#ifndef EK_BASE_ACCOUNT_H
#define EK_BASE_ACCOUNT_H

#include <stdatomic.h>
#include <stddef.h>

#include "base/error.h"

#define EK_MIB ((size_t)1 << 20)

/* The memory that all work in a process shares (--max-memory). Any thread may use it. */
typedef struct {
    atomic_size_t used;
    size_t capacity;
} ek_memory;

/* The bytes that one object holds, counted against its own limit and the shared memory. One thread at a time. */
typedef struct {
    ek_memory *memory;
    size_t held, limit;
    const char *purpose; /* for messages, such as "An exact solve"; a literal */
} ek_account;

/* Fails with EK_BEYOND_LIMIT past the account's limit, EK_BEYOND_SERVER when it alone outgrows the shared memory, and
 * EK_FULL when other work holds the rest. A failure charges nothing. */
bool ek_account_charge(ek_account *account, size_t bytes, ek_error *error);
void ek_account_refund(ek_account *account, size_t bytes);

/* Charged calloc, realloc and free. A failed resize leaves `block` as it was. */
void *ek_account_alloc(ek_account *account, size_t count, size_t size, ek_error *error);
void *ek_account_resize(ek_account *account, void *block, size_t old_bytes, size_t new_bytes, ek_error *error);
void ek_account_free(ek_account *account, void *block, size_t bytes);

/* Refunds whatever is still charged. It frees no block. */
void ek_account_close(ek_account *account);

/* What the calling thread has charged to shared memory, less what it has refunded. A difference of two readings tells
 * how much the work between them has kept. */
int64_t ek_thread_charged_bytes(void);

#endif
