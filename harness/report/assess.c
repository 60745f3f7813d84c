#include "report/assess.h"

#include "report/linking.h"

void assess_profile(Profile *profile)
{
    linking_measure(profile);
}
