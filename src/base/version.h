#ifndef EK_VERSION_H
#define EK_VERSION_H

#define EK_VERSION "0.1.0"

/* Raise this when any seed's tallies, the cutting of work into units, or a checkpoint's bytes change. Checkpoints and
 * remote workers of another engine version are not used, so two random streams never mix in one answer. */
#define EK_ENGINE_VERSION 1

/* Raise this with the engine version, and when what servers and workers say to each other changes. */
#define EK_PROTOCOL_VERSION 2

#endif
