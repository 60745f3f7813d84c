#include "engine/ending.h"

#include "arch/guest_abi.h"
#include "util/bytes.h"

#include <sys/wait.h>

Verdict ending_at_limit(const Store *store, uint64_t limit)
{
    char *cause =
        limit == LIMIT_FUNCTIONS
            ? g_strdup_printf("counting stopped at the limit of %d functions", RECORD_MAX_FUNCTIONS)
        : limit == LIMIT_BLOCKS
            ? g_strdup_printf("counting stopped at the limit of %d blocks of code",
                              RECORD_MAX_BLOCKS)
            : g_strdup_printf("counting stopped at the limit on memory for the counts (see %s)",
                              store->limit ? store->limit : "ulimit -v");
    return (Verdict){cause, .is_our_fault = true};
}

char **ending_log_lines(const Task *task)
{
    const ProcessHeader *header = task->header;
    g_autofree char *log = g_strndup(header->log, MIN(header->log_size, sizeof header->log));
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **line = lines; *line; line++) {
        const char *text = *line + strspn(*line, "=-*" G_CSET_DIGITS);
        text += strspn(text, " ");
        if (*text)
            g_strv_builder_add(kept, text);
    }
    return g_strv_builder_end(kept);
}

/* Such a call fails with ENOSYS, where the kernel might have served it. */
static void warn_of_system_calls(Task *task, const Engine *engine)
{
    static const char prefix[] = "WARNING: unhandled ";
    g_auto(GStrv) lines = ending_log_lines(task);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, prefix) && g_hash_table_add(seen, *line))
            warnings_add(task->warnings, "engine", 0, "%s refused the program an unknown %s",
                         engine->title, *line + strlen(prefix));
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
static char *undecoded_text(const Task *task, const char *arch)
{
    static const uint8_t none[sizeof task->header->undecoded];
    g_autofree char *told =
        g_strndup(task->header->undecoded_arch, sizeof task->header->undecoded_arch);
    arch = *told ? told : arch;
    g_autoptr(Decoder) decoder = decoder_new(arch);
    Instruction instruction;
    if (!decoder ||
        !decoder_decode(decoder, task->header->undecoded, sizeof none, 0, &instruction) ||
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

Verdict ending_judge(Task *task, const Engine *engine, const int *status)
{
    const ProcessHeader *header = task->header;
    warn_of_system_calls(task, engine);
    int number = header->ending == ENDING_SIGNAL  ? (int)header->signal
                 : status && WIFSIGNALED(*status) ? WTERMSIG(*status)
                                                  : 0;
    if (header->ending == ENDING_EXEC || (header->ending == ENDING_EXIT && !number))
        return (Verdict){0};
    const char *function = task_last_function(task);
    g_autofree char *place = function ? g_strconcat(" in ", function, NULL) : g_strdup("");
    const Catalogued *linker = catalogue_get(task->study->catalogue, header->identity.linker);
    g_autofree char *instruction =
        number == SIGILL && linker ? undecoded_text(task, linker->arch) : NULL;
    if (instruction)
        warnings_add(task->warnings, "unknown-instruction", 0,
                     "%s does not know the instruction %s%s; %s", engine->title, instruction, place,
                     engine->way_round_instruction);
    if (header->ending == ENDING_FAILURE || (status && !number))
        return (Verdict){g_strdup_printf("%s failed%s", engine->title, place), true, true};
    g_autofree char *name = number ? signal_name(number) : g_strdup("a signal");
    return (Verdict){g_strdup_printf("killed by %s%s", name, place), instruction != NULL, false};
}
