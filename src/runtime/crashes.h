/* Tells work that crashes the server from work that was merely running when the server was killed. A thread that faults
 * adds its work's note to a file, as its last act; a kill or a power cut adds nothing. */
#ifndef EK_RUNTIME_CRASHES_H
#define EK_RUNTIME_CRASHES_H

typedef struct {
    char line[64]; /* ends in a newline */
} ek_crash_note;

/* Call once, before any work has a note. `folder` is a descriptor, borrowed for as long as any does. */
void ek_crashes_watch(int folder);

/* What the calling thread is working on from now on, or NULL. It is borrowed until the next call. */
void ek_crashes_blame(const ek_crash_note *note);

/* How many crashes have left this note. */
unsigned ek_crashes_count(const ek_crash_note *note);

void ek_crashes_forget(void);

#endif
