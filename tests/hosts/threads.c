/* Separate contexts in separate threads, for ThreadSanitizer to watch. */
#include "routine.h"

#include <pthread.h>

static void *work(void *well)
{
    for (int i = 0; i < 200; i++)
        *(int *)well += find_routine_twice(NULL);
    return NULL;
}

int main(void)
{
    pthread_t threads[4];
    int well[4] = {0}, total = 0;
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, work, &well[i]);
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        total += well[i];
    }
    return total != 4 * 200;
}
