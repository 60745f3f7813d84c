/* Asks whether it runs on Valgrind, as libraries do. With an argument, makes a Callgrind request.
 */
#include <valgrind/callgrind.h>

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1)
        CALLGRIND_TOGGLE_COLLECT;
    return (int)RUNNING_ON_VALGRIND;
}
