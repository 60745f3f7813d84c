#include "engine/ending.h"

#include "arch/guest_abi.h"
#include "util/bytes.h"

#include <sys/wait.h>

Verdict ending_at_limit(const Store *store, uint64_t limit)
{
    static const struct {
        int most;
        const char *things;
    } limits[] = {[LIMIT_FUNCTIONS] = {RECORD_MAX_FUNCTIONS, "functions"},
                  [LIMIT_BLOCKS] = {RECORD_MAX_BLOCKS, "blocks of code"},
                  [LIMIT_EDGES] = {RECORD_MAX_EDGES, "call edges"}};
    char *cause =
        limit < G_N_ELEMENTS(limits)
            ? g_strdup_printf("counting stopped at the limit of %d %s", limits[limit].most,
                              limits[limit].things)
            : g_strdup_printf("counting stopped at the limit on memory for the counts (see %s)",
                              store->limit);
    return (Verdict){cause, .is_our_fault = true};
}

static const char *name_unknown(const char *arch, const Instruction *instruction)
{
    const GuestAbi *abi = guest_abi_find(arch);
    const char *name =
        abi && abi->name_instruction
            ? abi->name_instruction((uint32_t)bytes_read(instruction->bytes, 4, abi->big_endian))
            : NULL;
    return name ? name : "with these bytes";
}

/* NULL if it is no instruction, or one whose purpose is to raise SIGILL. */
static char *undecoded_text(const ProcessHeader *header, const char *arch)
{
    static const uint8_t none[sizeof header->undecoded];
    g_autofree char *told = g_strndup(header->undecoded_arch, sizeof header->undecoded_arch);
    arch = *told ? told : arch;
    g_autoptr(Decoder) decoder = decoder_new(arch);
    Instruction instruction;
    if (!decoder || !decoder_decode(decoder, header->undecoded, sizeof none, 0, &instruction) ||
        memcmp(instruction.bytes, none, instruction.length) == 0)
        return NULL;
    g_autofree char *assembly = decoder_text(decoder, &instruction, NULL, NULL);
    if (g_str_has_prefix(assembly, "ud"))
        return NULL;
    GString *text =
        g_string_new(g_str_equal(assembly, "?") ? name_unknown(arch, &instruction) : assembly);
    for (unsigned i = 0; i < instruction.length; i++)
        g_string_append_printf(text, i ? " %02x" : " (%02x", instruction.bytes[i]);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static char *signal_name(int number)
{
    const char *name = sigabbrev_np(number);
    return name ? g_strconcat("SIG", name, NULL) : g_strdup_printf("signal %d", number);
}

Verdict ending_judge(Task *task, const int *status, bool was_counting)
{
    const ProcessHeader *header = task->lease->header;
    const Engine *engine = task->engine;
    int number = header->ending == ENDING_SIGNAL  ? (int)header->signal
                 : status && WIFSIGNALED(*status) ? WTERMSIG(*status)
                                                  : 0;
    if (header->ending == ENDING_EXEC || (header->ending == ENDING_EXIT && !number))
        return (Verdict){0};
    /* Only the command's own child tells which signal has ended it. */
    bool was_told_to_stop =
        number == SIGTERM || number == SIGINT || (!status && header->ending == ENDING_UNKNOWN);
    if (was_told_to_stop && !was_counting)
        return (Verdict){0};
    uint32_t function = task_last_function(task);
    g_autofree char *place =
        function ? g_strconcat(" in ", task_function_name(task, function), NULL) : g_strdup("");
    g_autofree char *instruction =
        number == SIGILL && task->linker ? undecoded_text(header, task->linker->arch) : NULL;
    if (instruction)
        warnings_add(task->warnings, "unknown-instruction", 0,
                     "%s does not know the instruction %s%s; %s",
                     engine->executor ? engine->executor : engine->title, instruction, place,
                     engine->way_round_instruction);
    if (header->ending == ENDING_FAILURE || (status && !number))
        return (Verdict){g_strdup_printf("%s failed%s", engine->title, place), true, true};
    g_autofree char *name = number ? signal_name(number) : g_strdup("a signal");
    return (Verdict){g_strdup_printf("killed by %s%s", name, place), instruction != NULL, false};
}
