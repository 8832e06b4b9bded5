#include <criterion/criterion.h>
#include <netdb.h>

#include "http/transport/listener.h"

TestSuite(listener, .timeout = 60);

/* In place of the C library's, as at boot before the name service is up. */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **places) {
    (void)name, (void)service, (void)hints, (void)places;
    return EAI_AGAIN;
}

static int exit_status_for(const char *host) {
    ek_listener listener;
    ek_error error;
    cr_assert_not(ek_listen(host, 0, &listener, &error));
    cr_assert(strstr(error.detail, host) != NULL);
    return ek_error_exit_status(error.code);
}

/* The units restart on any status but 2. */
Test(listener, a_name_that_cannot_be_resolved_yet_is_worth_a_restart_and_a_malformed_one_is_not) {
    cr_assert_eq(exit_status_for("games-1.example"), 4);
    cr_assert_eq(exit_status_for("http://localhost"), 2);
    cr_assert_eq(exit_status_for("localhost:8080"), 2);
    cr_assert_eq(exit_status_for("127.0.0.300"), 2);
}
