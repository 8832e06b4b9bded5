/* Lets a deletion make room on a full disk, although it too has to be written to the log first. */
#ifndef EK_RUNTIME_STORE_SPACE_H
#define EK_RUNTIME_STORE_SPACE_H

#include "runtime/store/sql.h"

/* Sets a little of the disk aside in the folder, if there is room; or gives it back. `folder` is a descriptor. */
void ek_reserve_space(int folder);
void ek_release_space(int folder);

/* Returns the store's free pages to the disk, as far as it can. */
void ek_shrink_store(ek_sql *sql);

#endif
