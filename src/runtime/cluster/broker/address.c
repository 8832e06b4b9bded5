#include "runtime/cluster/broker/address.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_PORT = 4222, LAST_PORT = 65535 };

static const char PLAIN[] = "nats://", SECURE[] = "tls://";

static size_t scheme_length(const char *text) {
    if (strncasecmp(text, PLAIN, strlen(PLAIN)) == 0) return strlen(PLAIN);
    return strncasecmp(text, SECURE, strlen(SECURE)) == 0 ? strlen(SECURE) : 0;
}

static bool refuse(const char *fault, ek_error *error) {
    return ek_fail(error, EK_BAD_REQUEST, NULL,
                   "--nats %s. Write nats://host:4222, with tls:// for TLS, and user:password@ or token@ before the "
                   "host if the broker asks for them.",
                   fault);
}

bool ek_check_broker_secret(const char *secret, const char *flag, ek_error *error) {
    for (; *secret != '\0'; secret++)
        if (*secret == '"' || *secret == '\\' || iscntrl((uint8_t)*secret))
            return ek_fail(error, EK_BAD_REQUEST, NULL,
                           "The credentials in %s hold a double quote, a backslash or a control character, which the "
                           "NATS client cannot send. Choose others, or use --nats-creds.",
                           flag);
    return true;
}

static void add_decoded(ek_bytes *out, const char *text, const char *end) {
    for (; text < end; text++) {
        bool is_escape = *text == '%' && end - text > 2 && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2]);
        long code = is_escape ? strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : 0;
        ek_bytes_add_byte(out, code != 0 ? (uint8_t)code : (uint8_t)*text);
        if (code != 0) text += 2;
    }
}

static size_t host_length(const char *text) {
    if (*text == '[') {
        size_t length = 1 + strspn(text + 1, "0123456789abcdefABCDEF:.");
        return length > 1 && text[length] == ']' ? length + 1 : 0;
    }
    size_t length = 0;
    while (isalnum((uint8_t)text[length]) || (text[length] != '\0' && strchr("-._", text[length]) != NULL)) length++;
    return length;
}

/* Appends host:port, from the text up to `end`. */
static bool add_place(ek_bytes *out, const char *text, const char *end, ek_error *error) {
    size_t length = host_length(text);
    if (length == 0) return refuse("names no host", error);
    const char *rest = text + length;
    unsigned long port = DEFAULT_PORT;
    if (*rest == ':') {
        size_t digits = strspn(++rest, "0123456789");
        port = digits > 0 ? strtoul(rest, NULL, 10) : 0;
        rest += digits;
    }
    if (port == 0 || port > LAST_PORT) return refuse("needs a port from 1 to 65535", error);
    if (*rest == '/') rest++;
    while (rest < end && *rest == ' ') rest++;
    if (rest != end)
        return refuse("has more after its host and port (each further broker needs a comma and its scheme)", error);
    ek_bytes_format(out, "%.*s:%lu", (int)length, text, port);
    return true;
}

static bool read_url(const char *text, const char *end, ek_bytes *url, ek_bytes *shown, ek_broker_address *address,
                     ek_error *error) {
    size_t skipped = scheme_length(text);
    if (skipped == 0 && memmem(text, (size_t)(end - text), "://", 3) != NULL)
        return refuse("has a scheme other than nats:// and tls://", error);
    const char *scheme = skipped == strlen(SECURE) ? SECURE : PLAIN;
    address->wants_tls |= scheme == SECURE;
    text += skipped;
    ek_bytes_add_text(url, scheme);
    const char *at = memrchr(text, '@', (size_t)(end - text));
    if (at != NULL) {
        address->has_credentials = true;
        add_decoded(url, text, at + 1);
        text = at + 1;
    }
    ek_bytes_format(shown, "%s%s", address->count > 0 ? "," : "", scheme);
    return add_place(url, text, end, error) && add_place(shown, text, end, error) &&
           ek_check_broker_secret(ek_bytes_text(url), "--nats", error);
}

/* A password may hold a comma, so only one that comes before a scheme ends a URL. */
static const char *url_end(const char *text) {
    while (*text != '\0' && !(*text == ',' && scheme_length(text + 1 + strspn(text + 1, " ")) > 0)) text++;
    return text;
}

bool ek_read_broker_address(const char *text, ek_arena *arena, ek_broker_address *address, ek_error *error) {
    *address = (ek_broker_address){0};
    ek_bytes url = {0}, shown = {0};
    bool is_valid = true;
    for (const char *end = NULL; is_valid && (end == NULL || *end != '\0'); text = end + 1) {
        text += strspn(text, " ");
        end = url_end(text);
        url.size = 0;
        is_valid = address->count < EK_MAX_BROKERS ? read_url(text, end, &url, &shown, address, error)
                                                   : refuse("lists more than 16 brokers", error);
        if (is_valid) address->urls[address->count++] = ek_arena_text(arena, ek_bytes_text(&url));
    }
    address->shown = ek_arena_text(arena, ek_bytes_text(&shown));
    if (is_valid && (url.failed || shown.failed || arena->failed)) is_valid = ek_fail_memory(error);
    ek_bytes_free(&url);
    ek_bytes_free(&shown);
    return is_valid;
}
