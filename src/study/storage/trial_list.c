#include "study/storage/trial_list.h"

#include <stdlib.h>

ek_trial_list ek_trial_list_open(const ek_budget *budget) {
    return (ek_trial_list){.account = ek_account_open(budget, SIZE_MAX, "The reply"),
                           .max_record_bytes = budget->limits.reply_bytes};
}

void ek_trial_list_close(ek_trial_list *list) {
    free(list->items);
    ek_arena_free(&list->records);
    ek_account_close(&list->account);
}

bool ek_trial_list_add_round(ek_trial_list *list, const ek_listed_trial *trials, size_t count, ek_error *error) {
    ek_listed_trial *items = ek_account_resize(&list->account, list->items, list->count * sizeof *items,
                                               (list->count + count) * sizeof *items, error);
    if (items == NULL) return false;
    list->items = items;
    list->round_first = list->count;
    list->round_ended = 0;
    for (size_t i = 0; i < count; i++) items[list->count++] = trials[i];
    return true;
}

size_t ek_trial_list_next(ek_trial_list *list) {
    while (list->first_waiting < list->count && list->items[list->first_waiting].state != EK_TRIAL_WAITING)
        list->first_waiting++;
    return list->first_waiting;
}

void ek_trial_list_put_back(ek_trial_list *list, size_t index) {
    list->items[index].state = EK_TRIAL_WAITING;
    if (index < list->first_waiting) list->first_waiting = index;
}

bool ek_fail_rows_too_large(size_t limit, ek_error *error) {
    return ek_fail(error, EK_BEYOND_LIMIT, "vary",
                   "The rows outgrow the limit of %zu MiB on a reply. Ask for fewer rows, or leave out distributions.",
                   limit / EK_MIB);
}

bool ek_trial_list_end(ek_trial_list *list, size_t index, ek_span record, ek_error *error) {
    size_t held = list->records.size;
    uint8_t *copy = ek_arena_alloc(&list->records, record.size, 1);
    if (copy == NULL) return ek_fail_memory(error);
    /* Records are smaller than their JSON, so a study past this mark need not go on. */
    if (held > list->max_record_bytes) return ek_fail_rows_too_large(list->max_record_bytes, error);
    if (!ek_account_charge(&list->account, list->records.size - held, error)) return false;
    ek_listed_trial *ended = &list->items[index];
    ended->record = (ek_span){memcpy(copy, record.data, record.size), record.size};
    ended->state = EK_TRIAL_ENDED;
    ended->is_unsaved = true;
    list->round_ended++;
    return true;
}
