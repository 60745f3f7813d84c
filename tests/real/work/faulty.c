/* Makes the mistake that its argument names, for a sanitizer to find. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int shared;
static char *volatile block;

static void *count(void *races)
{
    if (races)
        shared++;
    else
        __atomic_add_fetch(&shared, 1, __ATOMIC_RELAXED);
    return NULL;
}

int main(int argc, char **argv)
{
    const char *fault = argv[argc - 1];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, count, strcmp(fault, "race") == 0 ? &shared : NULL);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 100; i++) {
        block = strcmp(fault, "null") == 0 ? NULL : malloc(8);
        block[strcmp(fault, "overflow") == 0 ? 8 : 0] = 1;                    // NOLINT
        if (block[strcmp(fault, "unset") == 0] && strcmp(fault, "leak") != 0) // NOLINT
            free(block);
    }
    puts("done");
}
