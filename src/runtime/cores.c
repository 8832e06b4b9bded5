/* How many cores are ours. libuv 1.44 follows CPU affinity but not a container's quota, and more workers than the quota
 * would only make the kernel pause them all, the HTTP thread included. */
#include "runtime/cores.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* The number at `position` in a one-line file; 0 for a word such as "max", or a missing file. */
static double number_in(const char *folder, const char *name, int position) {
    char path[PATH_MAX], line[64] = "";
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path) return 0;
    FILE *file = fopen(path, "re");
    if (file == NULL) return 0;
    char *text = fgets(line, sizeof line, file);
    fclose(file);
    double number = 0;
    for (int index = 0; text != NULL && index <= position; index++) number = strtod(text, &text);
    return number;
}

static double quota_of_folder(const char *folder) {
    double quota = number_in(folder, "cpu.max", 0), period = number_in(folder, "cpu.max", 1);
    if (quota <= 0) {
        quota = number_in(folder, "cpu.cfs_quota_us", 0);
        period = number_in(folder, "cpu.cfs_period_us", 0);
    }
    return quota > 0 && period > 0 ? quota / period : INFINITY;
}

/* A group is held to the quota of each of its ancestors too. */
static double tightest_quota(const char *root, const char *hierarchy, const char *group) {
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s%s%s", root, hierarchy, group) >= (int)sizeof folder) return INFINITY;
    char *below_root = folder + strlen(root) + strlen(hierarchy);
    double quota = quota_of_folder(folder);
    for (char *slash; (slash = strrchr(below_root, '/')) != NULL;) {
        *slash = '\0';
        quota = fmin(quota, quota_of_folder(folder));
    }
    return quota;
}

static bool names_cpu(char *controllers) {
    for (const char *name; (name = strsep(&controllers, ",")) != NULL;)
        if (strcmp(name, "cpu") == 0) return true;
    return false;
}

double ek_cgroup_cores(const char *membership, const char *root) {
    FILE *file = fopen(membership, "re");
    if (file == NULL) return INFINITY;
    double quota = INFINITY;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file) != NULL) { /* id:controllers:group */
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (group == NULL) continue;
        if (*controllers == '\0')
            quota = fmin(quota, tightest_quota(root, "", group));
        else if (names_cpu(controllers))
            quota = fmin(quota, tightest_quota(root, "/cpu", group));
    }
    fclose(file);
    return quota;
}

unsigned ek_default_workers(void) {
    double cores = fmin(uv_available_parallelism(), ceil(ek_cgroup_cores("/proc/self/cgroup", "/sys/fs/cgroup")));
    return (unsigned)fmin(fmax(cores, 1), EK_MAX_WORKERS);
}
