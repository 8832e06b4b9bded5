/* A profile in a few sentences. */
#ifndef EK_STUDY_TASKS_PROFILE_SUMMARY_H
#define EK_STUDY_TASKS_PROFILE_SUMMARY_H

#include "study/tasks/profile/drama_trial.h"
#include "study/tasks/profile/skill.h"

void ek_add_profile_summary(ek_bytes *words, const ek_request *request, const ek_drama *drama, const ek_skill *skills,
                            size_t skill_count);

#endif
