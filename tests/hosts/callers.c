/*
 * For builds on other machines, where the unit tests do not run: compares the module's search for
 * calls with decoding at every place. Prints each input that differs, then the count of searches.
 */
#include "checks/callers.h"

#include "input.h"
#include "matcher/call.h"

enum {
    SEARCH_EVERY = 199 /* of the calls */
};

static uint64_t callee_at[sizeof((struct input *)0)->code];
static bool is_found[sizeof callee_at / sizeof *callee_at];

static bool note_call(void *user, size_t offset)
{
    (void)user;
    return is_found[offset] = true;
}

static bool finds_exactly(const struct arch *arch, const struct code *code, uint64_t callee)
{
    enum vectors vectors = VECTORS_UNKNOWN;
    memset(is_found, 0, code->size);
    rtldsig_callers_find(&(struct callers){arch, code, &vectors, {callee}, .found = note_call});
    for (size_t at = 0; at < code->size; at++)
        if (is_found[at] != (callee_at[at] == callee))
            return false;
    return true;
}

int main(void)
{
    static struct input input;
    unsigned calls = 0, searches = 0;
    while (input_next(&input)) {
        const struct rtldsig_mapping *file = &input.mapping;
        const struct arch *arch = &rtldsig_arches[rtldsig_arch_by_elf(
            file->elf_machine, file->elf_class, file->elf_data, file->elf_flags)];
        const struct code code = {input.code, (size_t)file->length, file->address};
        size_t step = arch->isa == ISA_ARM || arch->isa == ISA_MIPS ? 4 : arch->alignment;
        for (size_t at = 0; at < code.size; at++)
            callee_at[at] = at % step ? 0 : rtldsig_call_callee(arch, &code, at);
        for (size_t at = 0; at < code.size; at++) {
            if (!callee_at[at] || calls++ % SEARCH_EVERY)
                continue;
            searches++;
            if (!finds_exactly(arch, &code, callee_at[at]))
                printf("%s: differs for the call at offset %zu\n", file->path, at);
        }
    }
    return printf("%u\n", searches) < 0;
}
