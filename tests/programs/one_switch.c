/* Switches to a second stack and back, as many times as it has words on its command line. */
#include <ucontext.h>

static ucontext_t first, second;

static void on_second_stack(void)
{
    for (;;)
        swapcontext(&second, &first);
}

int main(int count, char **words __attribute__((unused)))
{
    static char stack[1 << 16];
    getcontext(&second);
    second.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&second, on_second_stack, 0);
    while (count--)
        swapcontext(&first, &second);
    return 0;
}
