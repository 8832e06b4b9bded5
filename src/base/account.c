#include "base/account.h"

#include <stdlib.h>

#include "base/text/text.h"

static _Thread_local int64_t thread_charged_bytes;

static ek_grouped_text mebibytes(size_t bytes) { return ek_grouped((bytes + EK_MIB / 2) / EK_MIB); }

int64_t ek_thread_charged_bytes(void) { return thread_charged_bytes; }

static bool take_shared(ek_memory *memory, size_t bytes) {
    size_t used = atomic_load(&memory->used);
    do {
        if (used > memory->capacity || bytes > memory->capacity - used) return false;
    } while (!atomic_compare_exchange_weak(&memory->used, &used, used + bytes));
    thread_charged_bytes += (int64_t)bytes;
    return true;
}

bool ek_account_charge(ek_account *account, size_t bytes, ek_error *error) {
    ek_memory *memory = account->memory;
    if (bytes > account->limit - account->held)
        return ek_fail(error, EK_BEYOND_LIMIT, NULL, "%s needs more than its memory limit of %s MiB.", account->purpose,
                       mebibytes(account->limit).text);
    if (memory != NULL && account->held + bytes > memory->capacity)
        return ek_fail(error, EK_BEYOND_SERVER, NULL,
                       "%s needs more than the %s MiB that all work may use (--max-memory). Ask for less, simulate "
                       "rather than solve, or raise that limit.",
                       account->purpose, mebibytes(memory->capacity).text);
    if (memory != NULL && !take_shared(memory, bytes))
        return ek_fail(error, EK_FULL, NULL,
                       "Other work is using the %s MiB that all work may use (--max-memory). Try again shortly.",
                       mebibytes(memory->capacity).text);
    account->held += bytes;
    return true;
}

void ek_account_refund(ek_account *account, size_t bytes) {
    account->held -= bytes;
    if (account->memory == NULL || bytes == 0) return;
    atomic_fetch_sub(&account->memory->used, bytes);
    thread_charged_bytes -= (int64_t)bytes;
}

void *ek_account_alloc(ek_account *account, size_t count, size_t size, ek_error *error) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes)) bytes = SIZE_MAX;
    if (!ek_account_charge(account, bytes, error)) return NULL;
    void *block = calloc(1, bytes > 0 ? bytes : 1);
    if (block == NULL) {
        ek_account_refund(account, bytes);
        ek_fail_memory(error);
    }
    return block;
}

void *ek_account_resize(ek_account *account, void *block, size_t old_bytes, size_t new_bytes, ek_error *error) {
    size_t growth = new_bytes > old_bytes ? new_bytes - old_bytes : 0;
    if (!ek_account_charge(account, growth, error)) return NULL;
    void *resized = realloc(block, new_bytes > 0 ? new_bytes : 1);
    if (resized == NULL) {
        ek_account_refund(account, growth);
        ek_fail_memory(error);
        return NULL;
    }
    ek_account_refund(account, old_bytes + growth - new_bytes);
    return resized;
}

void ek_account_free(ek_account *account, void *block, size_t bytes) {
    if (block == NULL) return;
    free(block);
    ek_account_refund(account, bytes);
}

void ek_account_close(ek_account *account) { ek_account_refund(account, account->held); }
