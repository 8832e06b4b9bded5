/* Joins a request's body, query, arguments and script into one document. */
#ifndef EK_WIRE_READ_SYNTAX_DOCUMENT_H
#define EK_WIRE_READ_SYNTAX_DOCUMENT_H

#include "wire/read/decoder.h"

/* An object of every part's members in order, or NULL. Names keep their dots, and may repeat. */
const ek_value *ek_read_document(ek_decoder *decoder, const ek_wire_input *input);

#endif
