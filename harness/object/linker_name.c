/*
 * The module holds the one list of linkers' names, and goes by it when a host does not know whether
 * an object is the interpreter. So we tell it of an empty range, and see whether it skips that.
 * This is a copy of the module that is linked in, since `report` must work without loading one.
 */
#include "object/linker_name.h"

#include <glib.h>
#include <rtldsig.h>

static const void *read_nothing(G_GNUC_UNUSED void *user, G_GNUC_UNUSED uint64_t address,
                                G_GNUC_UNUSED uint64_t length)
{
    return NULL;
}

bool linker_name_matches(const char *path)
{
    const struct rtldsig_api *api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    struct rtldsig_options options = {.size = sizeof options, .flags = RTLDSIG_OPTION_NO_BUILTIN};
    struct rtldsig_mapping mapping = {.size = sizeof mapping, .path = path, .read = read_nothing};
    struct rtldsig_context *context;
    if (api->context_new(&options, &context) < 0)
        return false;
    int status = api->mapped(context, &mapping);
    api->context_free(context);
    return status == RTLDSIG_UNRECOGNISED || status == RTLDSIG_NO_LAZY_BINDING;
}
