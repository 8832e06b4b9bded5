/* The query of a route that takes no study. An unknown or repeated name is an error there too. */
#ifndef EK_HTTP_ROUTES_PARAMETERS_H
#define EK_HTTP_ROUTES_PARAMETERS_H

#include "http/request.h"

/* Sets `values[n]`, which starts as NULL, to the text of the parameter `names[n]`, unless that is missing or empty. */
bool ek_read_parameters(ek_http_request *request, const char *const *names, size_t count, const char **values,
                        ek_error *error);

/* False, with the refusal as the response, if the query has any. */
bool ek_expect_no_parameters(ek_http_request *request);

/* These read one such value. Without one, `*index` stays as it is, and a switch is off. */
bool ek_read_keyword_parameter(const char *field, const char *text, const char *const *keywords, size_t count,
                               int *index, ek_error *error);
bool ek_read_switch_parameter(const char *field, const char *text, bool *is_on, ek_error *error);

#endif
