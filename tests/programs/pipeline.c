/* The program of the README's picture: three stages, each of which calls libc. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COUNT = 400
};
static char words[COUNT][12];

static int compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void fill(void)
{
    for (int i = 0; i < COUNT; i++)
        for (int j = 0; j < 10; j++)
            words[i][j] = (char)('a' + random() % 26);
}

static void sort(void)
{
    qsort(words, COUNT, sizeof *words, compare);
}

int main(void)
{
    fill();
    sort();
    return puts(words[0]) < 0;
}
