/* The query of a route that takes no study. An unknown or repeated name is an error there too. */
#ifndef EK_HTTP_PARAMETERS_H
#define EK_HTTP_PARAMETERS_H

#include "http/exchange.h"

/* Sets `values[n]`, which starts as NULL, to the text of the parameter `names[n]`, unless that is missing or empty. */
bool ek_read_parameters(ek_exchange *exchange, const char *const *names, size_t count, const char **values,
                        ek_error *error);

/* False, with the refusal as the exchange's reply, if the query has any. */
bool ek_expect_no_parameters(ek_exchange *exchange);

#endif
