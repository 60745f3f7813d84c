/* Prints which signals are blocked after handlers that leave, and change, their context's mask. */
#include <signal.h>
#include <stdio.h>
#include <ucontext.h>

static void leave_alone(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info, (void)context;
}

static void block_again(int number, siginfo_t *info, void *context)
{
    (void)info;
    sigaddset(&((ucontext_t *)context)->uc_sigmask, number);
}

static void print_mask(void)
{
    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    printf("%d%d\n", sigismember(&mask, SIGUSR1), sigismember(&mask, SIGUSR2));
}

int main(void)
{
    sigset_t none, second;
    sigemptyset(&none);
    second = none;
    sigaddset(&second, SIGUSR2);
    sigaction(SIGUSR1, &(struct sigaction){.sa_sigaction = block_again, .sa_flags = SA_SIGINFO},
              NULL);
    sigaction(SIGUSR2, &(struct sigaction){.sa_sigaction = leave_alone, .sa_flags = SA_SIGINFO},
              NULL);
    sigprocmask(SIG_SETMASK, &second, NULL);
    raise(SIGUSR2);
    sigsuspend(&none);
    print_mask();
    raise(SIGUSR1);
    print_mask();
    return 0;
}
