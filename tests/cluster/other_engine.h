/* Read before message.c, the one part of the cluster that names the engine version. */
#include "base/version.h"

#undef EK_ENGINE_VERSION
#define EK_ENGINE_VERSION 999
