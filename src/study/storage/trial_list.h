/* The trials that a task has asked for, round by round, with the record of each that has ended. One thread at a time.
 */
#ifndef EK_STUDY_STORAGE_TRIAL_LIST_H
#define EK_STUDY_STORAGE_TRIAL_LIST_H

#include "study/storage/record.h"

typedef enum { EK_TRIAL_WAITING, EK_TRIAL_TAKEN, EK_TRIAL_LEASED, EK_TRIAL_ENDED } ek_trial_state;

typedef struct {
    ek_span description;
    const ek_trial_type *type;
    ek_span record; /* of its result or its fault */
    ek_trial_state state;
    bool stays_local; /* not to be leased whole again, mostly since it has too many games for that */
    bool is_unsaved;  /* ended since the last checkpoint */
} ek_listed_trial;

typedef struct {
    ek_listed_trial *items;
    size_t count;
    size_t round_first, round_ended; /* the present round's first trial, and how many of its trials have ended */
    size_t first_waiting;            /* none before it is waiting */
    ek_arena records;
    ek_account account;
    size_t max_record_bytes;
} ek_trial_list;

ek_trial_list ek_trial_list_open(const ek_budget *budget);
void ek_trial_list_close(ek_trial_list *list);

/* Begins a round with these trials. Their descriptions are borrowed. */
bool ek_trial_list_add_round(ek_trial_list *list, const ek_listed_trial *trials, size_t count, ek_error *error);

static inline bool ek_trial_list_round_is_over(const ek_trial_list *list) {
    return list->round_first + list->round_ended == list->count;
}

/* The first waiting trial, or `count`. */
size_t ek_trial_list_next(ek_trial_list *list);

/* Makes it wait again. */
void ek_trial_list_put_back(ek_trial_list *list, size_t index);

/* Returns false. */
bool ek_fail_rows_too_large(size_t limit, ek_error *error);

/* Ends it with a copy of the record. */
bool ek_trial_list_end(ek_trial_list *list, size_t index, ek_span record, ek_error *error);

#endif
