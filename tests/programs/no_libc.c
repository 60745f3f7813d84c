/* Lazy calls with no C library, so that any linker can run it. */
int helper_add(int value);
void start(void);

static __attribute__((noipa)) int count_to(int end)
{
    int count = 0;
    while (count < end)
        count = helper_add(count);
    return count - end;
}

void start(void)
{
#ifdef __x86_64__
    __asm__ volatile("syscall" : : "a"(231), "D"(count_to(7))); /* exit_group */
#else
    __asm__ volatile("int $0x80" : : "a"(252), "b"(count_to(7)));
#endif
}
