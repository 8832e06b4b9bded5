/* A piece of a study that one thread does at a time. */
#ifndef EK_STUDY_RUN_UNIT_H
#define EK_STUDY_RUN_UNIT_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
    EK_UNIT_PLAN,   /* the study's own step: check, list the trials of a round, or write the reply */
    EK_UNIT_TRIAL,  /* open a trial, and answer it if it is exact; leased, also if its games are few */
    EK_UNIT_BLOCKS, /* play `count` blocks of a trial's games, from block `first` */
    EK_UNIT_REPORT, /* conclude a trial whose games are all played */
    EK_UNIT_PART,   /* run part `first` of a stage in the preparation of a trial's players */
    EK_UNIT_STAGE   /* end such a stage */
} ek_unit_kind;

enum { EK_MAX_LEASED_DESCRIPTION = 64 << 10 };

/* It means the same to every study of the same request and engine version. */
typedef struct {
    ek_unit_kind kind;
    uint64_t trial; /* its index in the study that gave the unit */
    uint64_t first, count;
    const uint8_t *description; /* of the trial; it lasts as long as that study */
    size_t description_size;
} ek_unit;

/* What became of the result of a leased unit. */
typedef enum {
    EK_ACCEPTED,
    EK_NOT_LEASED, /* a duplicate, or released since */
    EK_MALFORMED   /* the unit stays leased */
} ek_acceptance;

#endif
