#include <math.h>
#include <sched.h>
#include <sys/stat.h>

#include "runtime/cores.h"
#include "support/process.h"

TestSuite(cores, .timeout = 60, .fini = remove_scratch);

static double cores_of(const char *membership) {
    write_file(scratch_path("membership"), membership);
    return ek_cgroup_cores(scratch_path("membership"), scratch_path(""));
}

Test(cores, the_tightest_quota_among_a_groups_ancestors_counts) {
    mkdir(scratch_path("pod"), 0700);
    mkdir(scratch_path("pod/app"), 0700);
    write_file(scratch_path("cpu.max"), "800000 100000\n");
    write_file(scratch_path("pod/cpu.max"), "150000 100000\n");
    write_file(scratch_path("pod/app/cpu.max"), "max 100000\n");
    cr_assert_eq(cores_of("0::/pod/app\n"), 1.5);
    cr_assert_eq(cores_of("0::/\n"), 8);
}

Test(cores, version_one_is_read_even_where_the_container_sees_only_its_own_group) {
    mkdir(scratch_path("cpu"), 0700);
    write_file(scratch_path("cpu/cpu.cfs_quota_us"), "300000\n");
    write_file(scratch_path("cpu/cpu.cfs_period_us"), "100000\n");
    cr_assert_eq(cores_of("4:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n"), 3);
    cr_assert(isinf(cores_of("2:cpuset:/docker/a\n")));
    write_file(scratch_path("cpu/cpu.cfs_quota_us"), "-1\n");
    cr_assert(isinf(cores_of("3:cpu:/\n")));
}

Test(cores, missing_or_odd_files_mean_no_quota) {
    cr_assert(isinf(cores_of("nonsense\n0::/gone\n")));
    cr_assert(isinf(ek_cgroup_cores(scratch_path("missing"), scratch_path(""))));
}

Test(cores, the_default_follows_the_affinity) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    cr_assert(sched_setaffinity(0, sizeof one, &one) == 0);
    cr_assert_eq(ek_default_workers(), 1);
}
