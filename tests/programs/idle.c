/* Prints the trampoline that the linker put in this program's GOT, and waits for its input to end.
 */
#include <link.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    (void)argv;
    for (const ElfW(Dyn) *entry = _DYNAMIC; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_PLTGOT)
            printf("%p\n", ((void **)entry->d_un.d_ptr)[2]);
    fflush(stdout);
    if (argc > 1)
        abort();
    return getchar() != EOF;
}
