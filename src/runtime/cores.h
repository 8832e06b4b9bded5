#ifndef EK_RUNTIME_CORES_H
#define EK_RUNTIME_CORES_H

enum { EK_MAX_WORKERS = 256 };

/* The cores that this process may use, by its CPU affinity and its cgroup's quota: 1 to EK_MAX_WORKERS. */
unsigned ek_default_workers(void);

/* The CPU quota, in cores, under cgroup v1 or v2; INFINITY without one. `membership` is a file like /proc/self/cgroup,
 * and `root` is where the groups are mounted. */
double ek_cgroup_cores(const char *membership, const char *root);

#endif
