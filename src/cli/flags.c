#include "cli/flags.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text/text.h"
#include "cli/options.h"
#include "runtime/cores.h"
#include "wire/read/values/scalar.h"

static ek_value number_in(const char *text) { return ek_as_number(&(ek_value){.kind = EK_TEXT, .text = text}); }

static bool read_whole(const char *text, unsigned min, unsigned max, unsigned *whole) {
    ek_value number = number_in(text);
    int64_t integer = ek_integer(&number, -1);
    *whole = (unsigned)integer;
    return integer >= min && integer <= max;
}

static bool read_port(const char *text, void *port) { return read_whole(text, 0, 65535, port); }

static bool read_workers(const char *text, void *workers) { return read_whole(text, 1, EK_MAX_WORKERS, workers); }

static bool read_text(const char *text, void *place) {
    *(const char **)place = text;
    return *text != '\0';
}

static bool read_switch(const char *text, void *place) {
    ek_value truth = ek_as_boolean(&(ek_value){.kind = EK_TEXT, .text = text});
    *(bool *)place = ek_is_true(&truth);
    return truth.kind == EK_BOOLEAN;
}

static bool read_simd(const char *text, void *place) {
    *(bool *)place = ek_name_matches(text, "auto");
    return *(bool *)place || ek_name_matches(text, "off");
}

static bool read_compile(const char *text, void *place) {
    static const char *const names[] = {
        [EK_COMPILE_AUTO] = "auto", [EK_COMPILE_OFF] = "off", [EK_COMPILE_ALWAYS] = "always"};
    int mode = ek_name_find(text, names, EK_COUNT(names));
    if (mode >= 0) *(ek_compile_mode *)place = (ek_compile_mode)mode;
    return mode >= 0;
}

static bool read_seconds(const char *text, void *place) {
    ek_value number = number_in(text);
    double seconds = *(double *)place = ek_number(&number, 0);
    return seconds > 0 && seconds <= 1e9;
}

/* K, M, G and T are powers of 1024, with or without "B" or "iB" after them. */
static bool read_size(const char *text, void *place) {
    static const char units[] = "KMGT";
    char *unit;
    double bytes = strtod(text, &unit);
    unit += strspn(unit, " ");
    const char *power = *unit == '\0' ? NULL : strchr(units, toupper((uint8_t)*unit));
    if (power != NULL) {
        bytes = ldexp(bytes, 10 * (int)(power - units + 1));
        unit += strcasecmp(unit + 1, "iB") == 0 ? 2 : 1;
    }
    if ((*unit != '\0' && strcasecmp(unit, "B") != 0) || !(bytes >= (double)EK_MIB && bytes <= 0x1p60)) return false;
    *(size_t *)place = (size_t)bytes;
    return true;
}

#define INTO(member) offsetof(ek_options, member)

_Static_assert(EK_MAX_WORKERS == 256, "--workers says so in words");

const ek_flag ek_flags[] = {
    {"host", "HOST", EK_SERVE_COMMAND, "The name or address to listen on (default 127.0.0.1).", "a name or an address",
     read_text, INTO(server.host)},
    {"port", "PORT", EK_SERVE_COMMAND, "The port to listen on, or 0 for any free one (default 8080).",
     "a whole number from 0 to 65535", read_port, INTO(server.port)},
    {"data", "DIR", EK_SERVE_COMMAND, "The folder that keeps jobs (default: evenkeel in the user's state folder).",
     "a folder's path", read_text, INTO(server.data)},
    {"max-seconds", "N", EK_SERVE_COMMAND, "The longest that a direct request may take (default 60).",
     "a number of seconds above 0, such as 60", read_seconds, INTO(server.max_seconds)},
    {"max-memory", "SIZE", EK_DAEMON_COMMANDS, "The memory that all work together may hold (default 2G).",
     "a size of at least 1M, such as 512M or 2G", read_size, INTO(server.max_memory)},
    {"token", "TOKEN", EK_SERVE_COMMAND,
     "The bearer token that /v1 and /metrics ask for. Beyond loopback, one is made and printed if none is given.",
     "some text", read_text, INTO(server.token)},
    {"public", NULL, EK_SERVE_COMMAND, "Ask for no token, even beyond loopback.", "true or false", read_switch,
     INTO(server.is_public)},
    {"cors", "ORIGIN", EK_SERVE_COMMAND, "Other sites whose pages may call the API, with commas between them, or *.",
     "an origin such as https://example.com", read_text, INTO(server.cors)},
    {"nats", "URL", EK_DAEMON_COMMANDS,
     "The NATS broker through which servers and workers share jobs: nats://[user:password@]host[:port], or tls:// and "
     "the same.",
     "a broker's URL", read_text, INTO(server.nats.url)},
    {"nats-token", "TOKEN", EK_DAEMON_COMMANDS, "The token that the broker asks for.", "some text", read_text,
     INTO(server.nats.token)},
    {"nats-creds", "FILE", EK_DAEMON_COMMANDS, "A NATS .creds file to sign in with.", "a file's path", read_text,
     INTO(server.nats.credentials_file)},
    {"nats-ca", "FILE", EK_DAEMON_COMMANDS, "The PEM certificates that vouch for the broker.", "a file's path",
     read_text, INTO(server.nats.authority_file)},
    {"nats-cert", "FILE", EK_DAEMON_COMMANDS, "A client certificate to show to the broker.", "a file's path", read_text,
     INTO(server.nats.certificate_file)},
    {"nats-key", "FILE", EK_DAEMON_COMMANDS, "The key of that certificate.", "a file's path", read_text,
     INTO(server.nats.key_file)},
    {"script", "FILE", EK_TASK_COMMANDS | EK_GAMES_COMMAND, "A game in Lua, or - to read it from standard input.",
     "a file's path", read_text, INTO(script)},
    {"workers", "N", EK_ALL_COMMANDS, "How many threads do the work (default: one for each core).",
     "a whole number from 1 to 256", read_workers, INTO(server.workers)},
    {"simd", "auto|off", EK_ALL_COMMANDS,
     "Whether to use the processor's vector instructions (default auto). The answers are the same.", "auto or off",
     read_simd, INTO(server.simd)},
    {"compile", "MODE", EK_ALL_COMMANDS,
     "Whether to compile scripts: auto (the default) where that pays, always, or off. The answers are the same.",
     "auto, always or off", read_compile, INTO(compile)},
};

const size_t ek_flag_count = EK_COUNT(ek_flags);
