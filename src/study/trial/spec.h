/* All that tells one trial from another of the same request. Packed, it is the trial's description, which goes with
 * its units to other machines and with its records to checkpoints. */
#ifndef EK_STUDY_TRIAL_SPEC_H
#define EK_STUDY_TRIAL_SPEC_H

#include "engine/restrictions/restrictions.h"
#include "study/codec.h"
#include "study/request.h"

typedef struct {
    unsigned type;            /* an index into its task's trial types */
    const ek_change *changes; /* to the request's rules and strategies */
    size_t change_count;
    ek_method method;
    uint64_t seed;
    uint64_t training_seed; /* trials that share it, and their rules, share their trained players */
    uint64_t games;         /* to play; with a `precision`, at most */
    double precision;
    double confidence; /* 0 for the request's */
    double seconds;    /* it stops after about this long; 0 for no limit */
    uint64_t
        paying_games; /* with `seconds`: the games that exploring is weighed against, and at most those played live */
    const ek_restriction *restriction; /* one more than the request's bans, or NULL */
    bool distributions;
    bool is_brief;          /* the report keeps no rules, which a search would otherwise store thousands of times */
    bool skips_leak_check;  /* it takes some milliseconds, so among many like trials a few will do */
    bool gives_up;          /* where games are slow, it may stop once it clearly misses the target */
    bool heeds_forced_wins; /* rules with a known forced win are unfair, whatever the play */
} ek_trial_spec;

/* The request as it stands. */
ek_trial_spec ek_trial_spec_of(const ek_request *request);

void ek_trial_spec_pack(const ek_trial_spec *spec, ek_bytes *out);

/* An empty description stands for the request as it is. Safe on any bytes: a rule's value is checked against its
 * declaration, as a request's would be. The changes live in `arena`. */
bool ek_trial_spec_unpack(const ek_request *request, const uint8_t *description, size_t size, ek_arena *arena,
                          ek_trial_spec *spec);

#endif
