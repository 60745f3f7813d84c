/* rtldsig.h as it was first released, without its comments. Never change it. */
#ifndef RTLDSIG_H
#define RTLDSIG_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RTLDSIG_ABI_VERSION 1

#define RTLDSIG_PATTERN_FORMAT 1

#define RTLDSIG_MAX_FILE_SIZE (4 << 20)
#define RTLDSIG_MAX_PATTERNS 1024
#define RTLDSIG_MAX_SPAN 32768
#define RTLDSIG_MAX_PIECES 512
#define RTLDSIG_MAX_OPTIONAL 60
#define RTLDSIG_MAX_EXITS 16
#define RTLDSIG_MAX_VALUE_LENGTH 255
#define RTLDSIG_MAX_MATCHES 4096

enum rtldsig_status {
    RTLDSIG_FOUND = 0,
    RTLDSIG_NOT_A_LINKER = 1,
    RTLDSIG_NO_LAZY_BINDING = 2,
    RTLDSIG_UNRECOGNISED = 3
};

#define RTLDSIG_ERRORS(X)                                                                          \
    X(RTLDSIG_ERROR_ARGUMENT, -1, "invalid argument")                                              \
    X(RTLDSIG_ERROR_ABI, -2, "struct size or option that this module does not support")            \
    X(RTLDSIG_ERROR_MEMORY, -3, "out of memory")                                                   \
    X(RTLDSIG_ERROR_READ, -4, "the object's code could not be read")                               \
    X(RTLDSIG_ERROR_LIMIT, -5, "a limit was exceeded")                                             \
    X(RTLDSIG_ERROR_MALFORMED, -6, "malformed pattern file")                                       \
    X(RTLDSIG_ERROR_WEAK, -7, "weak pattern")                                                      \
    X(RTLDSIG_ERROR_COLLISION, -8, "colliding patterns")                                           \
    X(RTLDSIG_ERROR_INDEX, -9, "index past the end")

enum rtldsig_error {
#define RTLDSIG_ERROR_ENUMERATOR(name, value, message) name = (value),
    RTLDSIG_ERRORS(RTLDSIG_ERROR_ENUMERATOR)
#undef RTLDSIG_ERROR_ENUMERATOR
};

enum rtldsig_log_level {
    RTLDSIG_LOG_ERROR = 0,
    RTLDSIG_LOG_WARNING = 1,
    RTLDSIG_LOG_MATCH = 2,
    RTLDSIG_LOG_DETAIL = 3
};

enum rtldsig_option_flag {
    RTLDSIG_OPTION_NO_BUILTIN = 1
};

struct rtldsig_options {
    uint32_t size;
    uint32_t flags;
    uint32_t verbosity;
    uint32_t reserved;
    void *user;
    void (*log)(void *user, int level, const char *format, va_list arguments);
    void *(*allocate)(void *user, size_t size);
    void (*deallocate)(void *user, void *memory);
};

enum rtldsig_interpreter {
    RTLDSIG_INTERPRETER_UNKNOWN = 0,
    RTLDSIG_INTERPRETER_YES = 1,
    RTLDSIG_INTERPRETER_NO = 2
};

enum rtldsig_mapping_flag {
    RTLDSIG_MAPPING_ALWAYS_SCAN = 1
};

struct rtldsig_mapping {
    uint32_t size;
    uint32_t flags;
    uint64_t address;
    uint64_t length;
    uint64_t bias;
    uint32_t interpreter;
    uint32_t elf_flags;
    uint16_t elf_machine;
    uint8_t elf_class;
    uint8_t elf_data;
    uint32_t reserved;
    const char *path;
    const void *(*read)(void *user, uint64_t address, uint64_t length);
    void *user;
};

enum rtldsig_routine_kind {
    RTLDSIG_KIND_RESOLVE = 1,
    RTLDSIG_KIND_PROFILE = 2
};

enum rtldsig_exit_kind {
    RTLDSIG_EXIT_NONE = 0,
    RTLDSIG_EXIT_JUMP = 1,
    RTLDSIG_EXIT_RET = 2
};

struct rtldsig_pattern {
    uint32_t size;
    uint32_t kind;
    uint32_t min_length;
    uint32_t max_length;
    uint32_t builtin;
    uint32_t line;
    const char *origin;
    const char *name;
    const char *arch;
    const char *symbol;
    const char *glibc;
    const char *source;
};

struct rtldsig_routine {
    uint32_t size;
    uint32_t length;
    uint64_t address;
    uint64_t vaddr;
    uint64_t fixup;
    uint32_t fixup_call_offset;
    uint32_t exit_count;
    const uint32_t *exit_offsets;
    const uint8_t *exit_kinds;
    const struct rtldsig_pattern *pattern;
};

#define RTLDSIG_NO_OFFSET UINT32_MAX
#define RTLDSIG_MASK_GAP 0x100

struct rtldsig_counter {
    uint32_t size;
    uint32_t reserved;
    uint64_t value;
    const char *group;
    const char *name;
};

struct rtldsig_context;

struct rtldsig_api {
    uint32_t size;
    uint32_t abi_version;
    const char *version;
    int (*context_new)(const struct rtldsig_options *options, struct rtldsig_context **context);
    void (*context_free)(struct rtldsig_context *context);
    int (*patterns_add)(struct rtldsig_context *context, const char *origin, const char *text,
                        size_t length);
    const struct rtldsig_pattern *(*pattern_get)(const struct rtldsig_context *context,
                                                 size_t index);
    int (*mapped)(struct rtldsig_context *context, const struct rtldsig_mapping *mapping);
    int (*unmapped)(struct rtldsig_context *context, uint64_t address, uint64_t length);
    const struct rtldsig_routine *(*routine_get)(const struct rtldsig_context *context,
                                                 size_t index);
    const struct rtldsig_routine *(*routine_containing)(const struct rtldsig_context *context,
                                                        uint64_t address);
    int (*exit_kind_at)(const struct rtldsig_context *context, uint64_t address);
    int (*routine_mask)(const struct rtldsig_routine *routine, uint32_t offset);
    int (*counter_get)(const struct rtldsig_context *context, size_t index,
                       struct rtldsig_counter *counter);
    void (*counters_reset)(struct rtldsig_context *context);
    const char *(*arch_name)(uint16_t elf_machine, uint8_t elf_class, uint8_t elf_data,
                             uint32_t elf_flags);
    const char *(*result_text)(int result);
};

const struct rtldsig_api *rtldsig_get_api(uint32_t abi_version);
typedef const struct rtldsig_api *rtldsig_get_api_fn(uint32_t abi_version);

#ifdef __cplusplus
}
#endif

#endif
