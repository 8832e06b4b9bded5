#ifndef EK_RUNTIME_CORES_H
#define EK_RUNTIME_CORES_H

/* The CPU quota, in cores, under cgroup v1 or v2; INFINITY without one. `membership` is a file like /proc/self/cgroup,
 * and `root` is where the groups are mounted. */
double ek_cgroup_cores(const char *membership, const char *root);

#endif
