/* Each function runs one x86 string instruction, with the count and the data that main gives. */
#include <stddef.h>

#define REPEATED(name, instruction)                                                                \
    __asm__(".type " #name ", @function; " #name ": nop; " instruction "; ret; .size " #name       \
            ", . - " #name)

#define RUN(name, count, accumulator)                                                              \
    do {                                                                                           \
        void *to = left, *from = right;                                                            \
        size_t rounds = (count), value = (accumulator);                                            \
        __asm__ volatile("call " #name                                                             \
                         : "+D"(to), "+S"(from), "+c"(rounds), "+a"(value)                         \
                         :                                                                         \
                         : "memory", "cc");                                                        \
    } while (0)

REPEATED(no_round, "rep stosb");
REPEATED(one_round, "rep stosb");
REPEATED(long_fill, "rep stosb");
REPEATED(copy, "rep movsl");
REPEATED(load, "rep lodsw");
REPEATED(all_equal, "repe cmpsb");
REPEATED(differs_early, "repe cmpsb");
REPEATED(differs_last, "repe cmpsb");
REPEATED(equal_at_once, "repne cmpsl");
REPEATED(found, "repne scasb");
REPEATED(found_last, "repne scasb");
REPEATED(not_found, "repne scasw");
REPEATED(skips_zeros, "repe scasl");

static char left[200000], right[200000];

int main(void)
{
    RUN(no_round, 0, 0);
    RUN(one_round, 1, 0);
    RUN(long_fill, 200000, 0);
    RUN(copy, 100, 0);
    RUN(load, 100, 0);
    RUN(all_equal, 70000, 0);
    left[40] = 7;
    RUN(differs_early, 100, 0);
    RUN(differs_last, 41, 0);
    RUN(equal_at_once, 100, 0);
    RUN(found, 100, 0x107);
    RUN(found_last, 41, 7);
    RUN(not_found, 100, 0x107);
    RUN(skips_zeros, 100, 0);
    return 0;
}
