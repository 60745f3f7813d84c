/* Things that a program can do to make itself hard to inspect. Each is followed by a first call. */
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_t first_thread;

static void *outlive_first_thread(void *unused)
{
    pthread_join(first_thread, NULL);
    usleep(50000);
    puts("alone");
    fflush(stdout);
    getchar();
    return unused;
}

/* Right below the real one, where a symboliser's mapping of it tends to land. */
static int map_libc_again(const char *path)
{
    Dl_info libc;
    int fd = open(path, O_RDONLY);
    size_t size = ((size_t)lseek(fd, 0, SEEK_END) + 4095) / 4096 * 4096;
    if (!dladdr(dlsym(RTLD_DEFAULT, "qsort"), &libc))
        return 1;
    char *below = (char *)libc.dli_fbase - size;
    return mmap(below, size, PROT_READ, MAP_PRIVATE, fd, 0) == MAP_FAILED;
}

/* Only one SIGTRAP can be pending, so that of a breakpoint is lost in this one. */
static int leave_sigtrap_pending(void)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, SIGTRAP);
    raise(0); /* binds it */
    return sigprocmask(SIG_BLOCK, &only, NULL) || raise(SIGTRAP);
}

int main(int argc, char **argv)
{
    int status = 0;
    pthread_t other;
    switch (argc > 1 ? *argv[1] : 0) {
    case 'l':
        first_thread = pthread_self();
        pthread_create(&other, NULL, outlive_first_thread, NULL);
        pthread_exit(NULL);
    case 't':
        status = map_libc_again(argv[2]);
        break;
    case 'p':
        status = leave_sigtrap_pending();
        break;
    case 'd':
        status = unlink(argv[0]);
        break;
    default:
        prctl(PR_SET_DUMPABLE, 0);
        if (fork() == 0)
            return getgid() != getegid();
        wait(&status);
    }
    return status != 0 || getppid() <= 0;
}
