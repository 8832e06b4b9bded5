#include <criterion/criterion.h>

#include "base/budget.h"

TestSuite(budget, .timeout = 60);

Test(budget, each_reason_to_stop_has_its_own_code) {
    ek_error error;
    atomic_bool cancelled = true;
    cr_expect(ek_budget_check(&(ek_budget){.deadline = ek_now() + 1000}, &error));
    cr_expect(!ek_budget_check(&(ek_budget){.cancelled = &cancelled}, &error) && error.code == EK_CANCELLED);
    cr_expect(!ek_budget_check(&(ek_budget){.deadline = 1e-9}, &error) && error.code == EK_BEYOND_SERVER);
}

static void cancel_meanwhile(void *cancelled) { *(atomic_bool *)cancelled = true; }

Test(budget, a_check_yields_once_that_is_due_and_sees_what_happened_meanwhile) {
    ek_error error;
    atomic_bool cancelled = false;
    ek_preemption preemption = {.at = ek_now() + 1000, .yield = cancel_meanwhile, .context = &cancelled};
    ek_set_preemption(&preemption);
    cr_expect(ek_budget_check(&(ek_budget){.cancelled = &cancelled}, &error));
    preemption.at = 0;
    cr_expect_not(ek_budget_check(&(ek_budget){.cancelled = &cancelled}, &error));
    cr_expect_eq(ek_set_preemption(NULL), &preemption);
}

Test(budget, a_hopeless_pace_is_refused_before_the_deadline) {
    ek_budget budget = {.deadline = ek_now() + 1000, .max_seconds = 1000, .started_cpu = ek_thread_seconds() - 1};
    ek_error error;
    cr_expect(ek_budget_pace(&budget, 0.01, &error));
    budget.repeats = 360;
    cr_expect_not(ek_budget_pace(&budget, 0.01, &error));
    cr_expect_not_null(strstr(error.detail, "about 10 hours"), "%s", error.detail);
    cr_expect_eq(error.remedies, EK_TRY_JOB);
}

Test(budget, an_account_tells_its_own_limit_from_the_servers_and_from_other_work) {
    ek_memory memory = {.capacity = 10 * EK_MIB};
    ek_budget budget = {.memory = &memory};
    ek_account first = ek_account_open(&budget, 8 * EK_MIB, "A"), second = ek_account_open(&budget, SIZE_MAX, "B");
    ek_error error;
    cr_assert(ek_account_charge(&first, 7 * EK_MIB, &error));
    cr_expect(!ek_account_charge(&first, 2 * EK_MIB, &error) && error.code == EK_BEYOND_LIMIT);
    cr_expect(!ek_account_charge(&second, 11 * EK_MIB, &error) && error.code == EK_BEYOND_SERVER);
    cr_expect(!ek_account_charge(&second, 4 * EK_MIB, &error) && error.code == EK_FULL);
    ek_account_close(&first);
    cr_expect_eq(memory.used, 0);
}
