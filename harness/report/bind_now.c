#include "report/bind_now.h"

void bind_now_estimate(Profile *profile G_GNUC_UNUSED)
{
}
