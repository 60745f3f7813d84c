#include "checks.h"

#include "warning.h"

static int warn_unrecognised(struct findings *findings)
{
    const struct rtldsig_mapping *mapping = findings->mapping;
    /* No event could ever withdraw a warning about an empty range. */
    if (!mapping->length)
        return 0;
    if (!findings->arch)
        return rtldsig_warn_of_range(
            findings, "unrecognised",
            "unrecognised: no pattern matches, as ELF machine %u (class %u, data %u) is not "
            "supported; run with LD_BIND_NOW=1, or add the machine as adding-a-release.md says",
            mapping->elf_machine, mapping->elf_class, mapping->elf_data);
    return rtldsig_warn_of_range(findings, "unrecognised",
                                 "unrecognised: no pattern matches this runtime linker's resolver "
                                 "(%s); see rtldsig scan -vv, and rtldsig learn --help",
                                 findings->arch->name);
}

static int check_active_resolver(struct findings *findings)
{
    const struct rtldsig_mapping *mapping = findings->mapping;
    uint64_t address = mapping->active_resolver;
    if (!address || address - mapping->address >= mapping->length)
        return 0;
    const struct rtldsig_routine *routine = rtldsig_spans_find(&findings->routines, address);
    if (routine && routine->address == address)
        return 0;
    return rtldsig_warn_at(findings, "unknown-resolver", address,
                           "the process binds through 0x%llx, where no known routine starts; "
                           "rtldsig learn --at writes a pattern for it",
                           (unsigned long long)(address - mapping->bias));
}

static int warn_of_unsure(struct findings *findings, const struct inferred_list *inferred)
{
    int result = 0;
    for (size_t i = 0; result == 0 && inferred && i < inferred->count; i++) {
        const struct rtldsig_inferred *code = inferred->items[i];
        if (code->flags & RTLDSIG_INFERRED_UNSURE &&
            !rtldsig_spans_find(&findings->routines, code->address))
            result = rtldsig_warn_at(findings, "stray-caller", code->address,
                                     "unsure whether the code at 0x%llx is a trampoline, so it is "
                                     "left out; if it is one, use learn --at",
                                     (unsigned long long)(code->address - findings->mapping->bias));
    }
    return result;
}

int rtldsig_checks_run(struct findings *findings, enum rtldsig_status status,
                       const struct inferred_list *inferred)
{
    int result = status == RTLDSIG_UNRECOGNISED ? warn_unrecognised(findings) : 0;
    if (result == 0)
        result = check_active_resolver(findings);
    return result < 0 ? result : warn_of_unsure(findings, inferred);
}
