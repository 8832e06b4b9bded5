/* How to reach the NATS broker: the --nats flags. */
#ifndef EK_RUNTIME_CLUSTER_OPTIONS_H
#define EK_RUNTIME_CLUSTER_OPTIONS_H

/* Each is NULL when not given. `url` and `token` may hold secrets: never show them. */
typedef struct {
    const char *url; /* several, with commas between them, for a NATS cluster */
    const char *token;
    const char *credentials_file, *authority_file, *certificate_file, *key_file;
} ek_nats_options;

#endif
