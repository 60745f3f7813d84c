/* Calls through the PLT many times. With LD_BIND_NOT=1, each call is a lazy bind. */
#include <stdlib.h>

int main(int argc, char **argv)
{
    long sum = 0;
    for (long left = argc > 1 ? strtol(argv[1], NULL, 10) : 0; left > 0; left--)
        sum += strtol("0", NULL, 10);
    return (int)sum;
}
