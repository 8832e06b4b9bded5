/* api/api.mk makes this file from api/openapi.yaml. */
#include "base/embed.h"

EK_EMBED(ek_openapi_json, "build/generated/openapi.json");
