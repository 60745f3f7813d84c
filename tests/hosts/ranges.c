/* A host for any machine. It prints a line for each routine and warning in each file of its input.
 */
#include "input.h"

static int scan(const struct rtldsig_api *api, struct rtldsig_context *context,
                const struct rtldsig_mapping *mapping)
{
    if (api->mapped(context, mapping) < 0)
        return 0;
    const struct rtldsig_routine *routine;
    for (size_t i = 0; (routine = api->routine_get(context, i)); i++)
        printf("%s %s %llu %u\n", mapping->path, routine->pattern->symbol,
               (unsigned long long)routine->vaddr, routine->length);
    const struct rtldsig_warning *warning;
    for (size_t i = 0; (warning = api->warning_get(context, i)); i++)
        printf("%s %s %llu 0\n", mapping->path, warning->kind, (unsigned long long)warning->vaddr);
    return api->unmapped(context, mapping->address, mapping->length) == 0;
}

int main(void)
{
    static struct input input;
    const struct rtldsig_api *api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    struct rtldsig_options options = {.size = sizeof options, .flags = RTLDSIG_OPTION_DISPATCH};
    struct rtldsig_context *context;
    int sound = api->context_new(&options, &context) == 0;
    while (sound && input_next(&input))
        sound = scan(api, context, &input.mapping);
    api->context_free(context);
    return !sound;
}
