/* Finds the directories of a search path in which the linker looks in vain. */
#ifndef ANALYSIS_STARTUP_SEARCH_ADVICE_H
#define ANALYSIS_STARTUP_SEARCH_ADVICE_H

#include "analysis/startup/advice.h"

void search_advice_find(GArray *list, const Members *members);

#endif
