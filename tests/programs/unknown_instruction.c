/* Runs an instruction that the emulator's processor lacks. With an argument, only says so. */
#include <signal.h>

static __attribute__((noipa)) void culprit(void)
{
#if defined __powerpc__
    __asm__ volatile(".long 0x7c00003c"); /* wait, of ISA 3.0 */
#elif defined __arm__
    __asm__ volatile(".inst.w 0xee000710"); /* mcr p7 */
#else
    __asm__ volatile(".byte 0x62, 0xf1, 0x7d, 0x48, 0xef, 0xc0"); /* AVX-512 */
#endif
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1)
        raise(SIGILL);
    culprit();
    return 0;
}
