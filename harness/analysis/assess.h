/* What a profile's graph says about linking, and about its own soundness. */
#ifndef ANALYSIS_ASSESS_H
#define ANALYSIS_ASSESS_H

#include "profile/profile.h"

/*
 * Fills in `linking`, and warns of damage. For a profile that an engine has just finished: call it
 * once, before any writer. It opens the profile's objects, to count their PLT slots.
 */
void assess_profile(Profile *profile);

/*
 * The same from the graph alone, for a file that does not say which object is the linker or which
 * functions are trampolines. `is_foreign` unless rtldsig wrote it.
 */
void assess_graph(Profile *profile, bool is_foreign);

/* Whether it has the warning that a trampoline has damaged the graph. */
bool assess_is_damaged(const Profile *profile);

#endif
