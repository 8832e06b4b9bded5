#include "runtime/cluster/broker/settings.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *ek_first_nats_extra(const ek_nats_options *nats) {
    if (nats->token != NULL) return "--nats-token";
    if (nats->credentials_file != NULL) return "--nats-creds";
    if (nats->authority_file != NULL) return "--nats-ca";
    if (nats->certificate_file != NULL) return "--nats-cert";
    return nats->key_file != NULL ? "--nats-key" : NULL;
}

/* The path is not shown, since a secret itself may have been given in its place. */
static bool check_file(const char *path, const char *flag, ek_error *error) {
    return path == NULL || access(path, R_OK) == 0 ||
           ek_fail(error, EK_BAD_REQUEST, NULL, "The file that %s names cannot be read: %s.", flag, strerror(errno));
}

static bool check_flags(const ek_nats_options *nats, const ek_broker_address *address, ek_error *error) {
    if (address->has_credentials + (nats->token != NULL) + (nats->credentials_file != NULL) > 1)
        return ek_fail(error, EK_BAD_REQUEST, NULL,
                       "The broker's credentials are given twice. Use one of the URL, --nats-token and --nats-creds.");
    if ((nats->certificate_file == NULL) != (nats->key_file == NULL))
        return ek_fail(error, EK_BAD_REQUEST, NULL, "--nats-cert and --nats-key go together. Give both, or neither.");
    return (nats->token == NULL || ek_check_broker_secret(nats->token, "--nats-token", error)) &&
           check_file(nats->credentials_file, "--nats-creds", error) &&
           check_file(nats->authority_file, "--nats-ca", error) &&
           check_file(nats->certificate_file, "--nats-cert", error) && check_file(nats->key_file, "--nats-key", error);
}

/* libnats ignores the scheme, and would send the credentials in the clear to a broker that offers no TLS. */
static bool apply_tls(const ek_nats_options *nats, const ek_broker_address *address, natsOptions *options,
                      ek_error *error) {
    if (!address->wants_tls && nats->authority_file == NULL && nats->certificate_file == NULL) return true;
    if (natsOptions_SetSecure(options, true) != NATS_OK)
        return ek_fail(error, EK_INTERNAL, NULL, "This NATS client library cannot use TLS.");
    if (nats->authority_file != NULL && natsOptions_LoadCATrustedCertificates(options, nats->authority_file) != NATS_OK)
        return ek_fail(error, EK_BAD_REQUEST, NULL, "--nats-ca must name a file of certificates in PEM form.");
    return nats->certificate_file == NULL ||
           natsOptions_LoadCertificatesChain(options, nats->certificate_file, nats->key_file) == NATS_OK ||
           ek_fail(error, EK_BAD_REQUEST, NULL,
                   "--nats-cert and --nats-key must name a certificate and its unencrypted key, in PEM form.");
}

bool ek_apply_nats_flags(const ek_nats_options *nats, const ek_broker_address *address, natsOptions *options,
                         ek_error *error) {
    if (!check_flags(nats, address, error) || !apply_tls(nats, address, options, error)) return false;
    natsStatus status = natsOptions_SetServers(options, (const char **)address->urls, address->count);
    if (status == NATS_OK && nats->token != NULL) status = natsOptions_SetToken(options, nats->token);
    if (status == NATS_OK && nats->credentials_file != NULL)
        status = natsOptions_SetUserCredentialsFromFiles(options, nats->credentials_file, NULL);
    return status == NATS_OK || ek_fail_memory(error);
}
