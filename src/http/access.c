#include "http/access.h"

#include <arpa/inet.h>
#include <string.h>

#include "runtime/identifier.h"

typedef struct {
    const char *text;
    size_t length;
} span;

static span span_of(const char *text) { return (span){text, strlen(text)}; }

static bool same(span a, span b) { return a.length == b.length && strncasecmp(a.text, b.text, a.length) == 0; }

static bool ends_with(span whole, const char *ending) {
    size_t length = strlen(ending);
    return whole.length >= length && strncasecmp(whole.text + whole.length - length, ending, length) == 0;
}

static span without(span whole, const char *ending) {
    return (span){whole.text, whole.length - (ends_with(whole, ending) ? strlen(ending) : 0)};
}

/* "https://example.org:443" of "https://example.org:443/page" is "https://example.org", as a browser would write it. */
static span origin_of(const char *url) {
    const char *slashes = strstr(url, "://");
    if (slashes == NULL) return span_of(url);
    span origin = {url, (size_t)(slashes + 3 - url) + strcspn(slashes + 3, "/?#")};
    return without(origin, strncasecmp(url, "https:", 6) == 0 ? ":443" : ":80");
}

/* Whether the origin's host and port are those of a Host header. The scheme is unknown behind a proxy. */
static bool is_origin_of_host(span origin, const char *host) {
    const char *slashes = memmem(origin.text, origin.length, "://", 3);
    if (slashes == NULL || host == NULL) return false;
    span authority = {slashes + 3, origin.length - (size_t)(slashes + 3 - origin.text)};
    return same(authority, without(span_of(host), strncasecmp(origin.text, "https:", 6) == 0 ? ":443" : ":80"));
}

static bool is_plain_word(const char *text) {
    for (const char *letter = text; *letter != '\0'; letter++)
        if ((unsigned char)*letter <= ' ' || (unsigned char)*letter > '~') return false;
    return *text != '\0';
}

static bool add_origin(ek_access *access, const char *typed, ek_error *error) {
    const char *slashes = strstr(typed, "://");
    bool is_origin = slashes != NULL && slashes > typed && is_plain_word(typed) && strchr(typed, '*') == NULL;
    if (is_origin) {
        const char *host = slashes + 3, *rest = host + strcspn(host, "/?#");
        is_origin = rest > host && (*rest == '\0' || strcmp(rest, "/") == 0);
    }
    if (!is_origin && strcmp(typed, "*") != 0)
        return ek_fail(error, EK_BAD_REQUEST, NULL,
                       "--cors \"%s\" is no origin. Give a scheme and a host with no path, such as "
                       "https://games.example.org, or * for every site.",
                       typed);
    span origin = origin_of(typed);
    ek_put_format(&access->arena, access->origins, NULL, "%.*s", (int)origin.length, origin.text);
    return true;
}

bool ek_access_init(ek_access *access, const ek_server_options *options, bool is_loopback, ek_error *error) {
    /* A page that borrows our address has no token, so with one the Host may be anything, such as a proxy's. */
    *access = (ek_access){.token = options->token,
                          .host = options->host,
                          .checks_host = is_loopback && options->token == NULL && !options->is_public};
    if (options->token != NULL && !is_plain_word(options->token))
        return ek_fail(error, EK_BAD_REQUEST, NULL,
                       "--token must be one or more ASCII letters, digits or punctuation marks, without spaces.");
    if (options->token == NULL && !is_loopback && !options->is_public) {
        if (!ek_random_identifier(access->made_token, sizeof access->made_token - 1, error)) return false;
        access->token = access->made_token;
    }
    access->origins = ek_put_list(&access->arena, NULL, NULL);
    for (const char *rest = options->cors; rest != NULL && *(rest += strspn(rest, ", ")) != '\0';) {
        size_t length = strcspn(rest, ", ");
        if (!add_origin(access, ek_arena_text_n(&access->arena, rest, length), error)) return false;
        rest += length;
    }
    return !access->arena.failed || ek_fail_memory(error);
}

void ek_access_free(ek_access *access) { ek_arena_free(&access->arena); }

/* What Access-Control-Allow-Origin should say to this page, or NULL. */
static const char *allowance_for(const ek_access *access, const char *page) {
    EK_EACH (origin, access->origins) {
        if (strcmp(origin->text, "*") == 0) return origin->text;
        if (page != NULL && same(origin_of(page), span_of(origin->text))) return page;
    }
    return NULL;
}

void ek_access_note_origin(const ek_access *access, ek_http_request *request) {
    const char *origin = ek_header(request, "Origin");
    if (origin != NULL) request->response.allowed_origin = allowance_for(access, origin);
}

static bool is_loopback_name(const char *host) {
    span name = without(
        (span){host, *host == '[' ? strcspn(host, "]") + (strchr(host, ']') != NULL) : strcspn(host, ":")}, ".");
    if (same(name, span_of("localhost")) || ends_with(name, ".localhost") || same(name, span_of("[::1]"))) return true;
    char digits[INET_ADDRSTRLEN] = "";
    struct in_addr address;
    if (name.length < sizeof digits) memcpy(digits, name.text, name.length);
    return inet_pton(AF_INET, digits, &address) == 1 &&
           (ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET || address.s_addr == INADDR_ANY);
}

static bool check_host(const ek_access *access, const char *host, ek_error *error) {
    if (!access->checks_host || host == NULL || is_loopback_name(host) ||
        same((span){host, strcspn(host, ":")}, span_of(access->host)))
        return true;
    EK_EACH (origin, access->origins) {
        if (is_origin_of_host(span_of(origin->text), host)) return true;
    }
    return ek_fail(error, EK_FORBIDDEN, NULL,
                   "This server answers only to its own machine's names, such as localhost, and not to \"%.100s\". "
                   "To serve under another name, start it with --token.",
                   host);
}

/* Browsers say where a request comes from in Sec-Fetch-Site, which no page can forge and no proxy spoils. They leave it
 * out on plain HTTP beyond loopback, and there Origin or Referer tells. Other clients send none of the three. */
static bool check_site(const ek_access *access, const ek_http_request *request, ek_error *error) {
    const char *site = ek_header(request, "Sec-Fetch-Site"), *page = ek_header(request, "Origin");
    if (page == NULL) page = ek_header(request, "Referer");
    bool is_ours = site != NULL ? strcmp(site, "same-origin") == 0 || (strcmp(site, "none") == 0 && page == NULL)
                                : page == NULL || is_origin_of_host(origin_of(page), ek_header(request, "Host"));
    if (is_ours || allowance_for(access, page) != NULL) return true;
    span origin = page != NULL ? origin_of(page) : span_of("unnamed");
    return ek_fail(error, EK_FORBIDDEN, NULL,
                   "A page of another site (%.*s) may not use this server. To allow it, start the server with --cors "
                   "and that page's origin.",
                   (int)(origin.length < 100 ? origin.length : 100), origin.text);
}

/* The time depends on the length of the guess alone. */
static bool is_token(span guess, span token) {
    volatile unsigned difference = guess.length != token.length;
    for (size_t index = 0; index < guess.length; index++)
        difference |= (unsigned char)(guess.text[index] ^ token.text[index % token.length]);
    return difference == 0;
}

static bool check_token(const ek_access *access, const char *authorization, ek_error *error) {
    static const char scheme[] = "Bearer ";
    if (access->token == NULL) return true;
    if (authorization == NULL || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
        return ek_fail(error, EK_UNAUTHORIZED, NULL,
                       "This server needs a token. Send it in the header \"Authorization: Bearer TOKEN\".");
    span guess = span_of(authorization + strlen(scheme) + strspn(authorization + strlen(scheme), " "));
    while (ends_with(guess, " ")) guess.length--;
    return is_token(guess, span_of(access->token)) ||
           ek_fail(error, EK_UNAUTHORIZED, NULL,
                   "That is not this server's token. Ask whoever runs the server for it.");
}

bool ek_access_check(const ek_access *access, const ek_http_request *request, ek_error *error) {
    return check_host(access, ek_header(request, "Host"), error) && check_site(access, request, error) &&
           (strcmp(request->method, "OPTIONS") == 0 || check_token(access, ek_header(request, "Authorization"), error));
}
