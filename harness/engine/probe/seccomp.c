#include "engine/probe/seccomp.h"

enum {
    LOAD_CONSTANT = 0x00,
    LOAD_FIELD = 0x20,
    IF_EQUAL = 0x15,
    IF_AT_LEAST = 0x35,
    RETURN = 0x06,
    /* Of struct seccomp_data, on a little-endian machine. */
    FIELD_NUMBER = 0,
    FIELD_ADDRESS_LOW = 8,
    FIELD_ADDRESS_HIGH = 12,
    ALLOW = 0x7fff0000
};

/* A jump counts the instructions that it skips. The last one leaves the filter its usual start. */
void seccomp_write_exemption(FilterInstruction *to, int number, uint64_t start, uint64_t end)
{
    const FilterInstruction exemption[EXEMPTION_LENGTH] = {
        {LOAD_FIELD, .value = FIELD_NUMBER},
        {IF_EQUAL, 0, number == ANY_SYSCALL ? 0 : 6, (uint32_t)number},
        {LOAD_FIELD, .value = FIELD_ADDRESS_HIGH},
        {IF_EQUAL, 0, 4, (uint32_t)(start >> 32)},
        {LOAD_FIELD, .value = FIELD_ADDRESS_LOW},
        {IF_AT_LEAST, 0, 2, (uint32_t)start},
        {IF_AT_LEAST, 1, 0, (uint32_t)end},
        {RETURN, .value = ALLOW},
        {LOAD_CONSTANT, .value = 0}};
    __builtin_memcpy(to, exemption, sizeof exemption);
}
