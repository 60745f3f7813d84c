/* Programs that are prepared for Callgrind, or have parts to be kept apart. */
#include "scenario.h"

#include <pthread.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

FUNCTION void work(long depth)
{
    leaf();
    if (depth)
        work(depth - 1);
    CARRY_ON();
}

FUNCTION void twice(void)
{
    REPEAT (2) {
        burn();
        leaf();
        work(4);
    }
}

FUNCTION void toggles(void)
{
    burn();
    CALLGRIND_TOGGLE_COLLECT;
    work(4);
    CALLGRIND_TOGGLE_COLLECT;
    burn();
    CARRY_ON();
}

FUNCTION void instruments(void)
{
    burn();
    CALLGRIND_START_INSTRUMENTATION;
    work(4);
    CALLGRIND_STOP_INSTRUMENTATION;
    burn();
    CARRY_ON();
}

FUNCTION void dumps(void)
{
    burn();
    CALLGRIND_ZERO_STATS;
    work(1);
    CALLGRIND_DUMP_STATS;
    work(2);
    CALLGRIND_DUMP_STATS_AT("second\nfn=x");
    work(3);
    CARRY_ON();
}

FUNCTION void *worker(void *depth)
{
    work((long)depth);
    return NULL;
}

/* The second thread has ended before the third starts, and may leave it its place. */
FUNCTION void threads(void)
{
    REPEAT (2) {
        pthread_t thread;
        pthread_create(&thread, NULL, worker, (void *)(10 * (i + 1) - 1));
        pthread_join(thread, NULL);
    }
    work(0);
    CARRY_ON();
}

FUNCTION void pauses(void)
{
    CALLGRIND_STOP_INSTRUMENTATION;
    CALLGRIND_START_INSTRUMENTATION;
}

FUNCTION void stops_inside(void)
{
    pauses();
    twice();
    CARRY_ON();
}

FUNCTION void prints(void)
{
    REPEAT (300)
        VALGRIND_PRINTF("progress %ld of %s\n", i, "all");
    syscall(999);
}

int main(int argc, char **argv)
{
    static const Scenario all[] = {
        SCENARIO(twice),       SCENARIO(stops_inside), SCENARIO(prints),  SCENARIO(toggles),
        SCENARIO(instruments), SCENARIO(dumps),        SCENARIO(threads), {0}};
    return argc > 1 ? run_scenario(all, argv) : 99;
}
