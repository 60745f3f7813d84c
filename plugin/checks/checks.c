#include "checks/checks.h"

#include "checks/boundary.h"
#include "checks/suspects.h"
#include "checks/warning.h"

static int warn_unrecognised(struct findings *findings)
{
    const struct rtldsig_mapping *mapping = findings->mapping;
    /* A warning is withdrawn when its address is unmapped, and an empty range has no address. */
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

/*
 * Some records start on the padding before an aligned routine. And a symbol may cover data after
 * the code, which its record does not: a traceback table on ppc64, and constants on sh4.
 */
static bool fits_record(const struct arch *arch, const struct rtldsig_routine *routine,
                        const struct unwind_record *record)
{
    uint64_t early = routine->address - record->address;
    uint64_t end = routine->address + routine->length, its_end = record->address + record->length;
    bool may_pad = arch_aligns_to(arch, routine->address);
    bool ends_in_data = arch->isa == ISA_SH || (arch->isa == ISA_PPC && arch->bits == 64);
    return (early == 0 || (may_pad && early < PADDED_ALIGNMENT)) &&
           (ends_in_data ? end >= its_end : end == its_end);
}

static int check_extent(struct findings *findings, const struct unwind_table *unwind,
                        const struct rtldsig_routine *routine)
{
    const struct code *code = &findings->scan->code;
    struct unwind_record record;
    if (routine->exit_count &&
        rtldsig_unwind_find(unwind, routine->address + routine->exit_offsets[0], &record)) {
        if (fits_record(findings->arch, routine, &record))
            return 0;
        return rtldsig_warn_at(
            findings, "wrong-range", routine->address,
            "pattern %s gives 0x%llx and %u bytes, but the unwind record says "
            "0x%llx and %u; learn --at writes a pattern for that range",
            routine->pattern->name, (unsigned long long)routine->vaddr, routine->length,
            (unsigned long long)(record.address - findings->mapping->bias), record.length);
    }
    if (rtldsig_spans_find(&findings->routines, routine->address - 1) ||
        rtldsig_boundary_is_at(findings->arch, code, (size_t)(routine->address - code->address)))
        return 0;
    return rtldsig_warn_at(findings, "late-start", routine->address,
                           "pattern %s matches at 0x%llx, but the code before that seems to run "
                           "into it; if the routine starts earlier, use learn --at",
                           routine->pattern->name, (unsigned long long)routine->vaddr);
}

int rtldsig_checks_run(struct findings *findings, enum rtldsig_status status,
                       const struct inferred_list *inferred)
{
    struct unwind_table unwind = {0};
    if (findings->routines.count)
        unwind = rtldsig_unwind_open(findings->host, findings->mapping);
    int result = status == RTLDSIG_UNRECOGNISED ? warn_unrecognised(findings) : 0;
    if (result == 0)
        result = check_active_resolver(findings);
    for (size_t i = 0; result == 0 && i < findings->routines.count; i++)
        if (!findings_routine(findings, i)->inferred)
            result = check_extent(findings, &unwind, findings_routine(findings, i));
    return result < 0 ? result : rtldsig_suspects_warn(findings, &unwind, inferred);
}
