/* Three jobs that need only libc, and so build for any machine: few calls, many, and libc's own. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t next_random(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state >> 8;
}

/* The search for matches of an LZ77 compressor, by hash chains. Returns the bytes matched. */
static unsigned long compress(void)
{
    enum {
        SIZE = 1 << 24,
        WINDOW = 1 << 15,
        LONGEST = 258,
        MOST_TRIED = 64
    };
    static unsigned char text[SIZE + LONGEST];
    static uint32_t newest[WINDOW], earlier[WINDOW];
    for (size_t i = 0; i < SIZE; i++)
        text[i] = (unsigned char)"eeettaoinshr dlu"[next_random() % 16];
    unsigned long matched = 0;
    for (uint32_t at = 1; at < SIZE; at++) {
        uint32_t hash = (text[at] << 10 ^ text[at + 1] << 5 ^ text[at + 2]) % WINDOW, best = 0;
        for (uint32_t other = newest[hash], tried = 0;
             other && at - other < WINDOW && tried < MOST_TRIED;
             other = earlier[other % WINDOW], tried++) {
            uint32_t length = 0;
            while (length < LONGEST && text[other + length] == text[at + length])
                length++;
            best = length > best ? length : best;
        }
        earlier[at % WINDOW] = newest[hash];
        newest[hash] = at;
        matched += best;
        at += best;
    }
    return matched;
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static unsigned long sort(void)
{
    enum {
        COUNT = 200000,
        LENGTH = 12
    };
    static char letters[COUNT][LENGTH], *words[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        words[i] = letters[i];
        for (size_t j = 0; j + 1 < LENGTH; j++)
            letters[i][j] = (char)('a' + next_random() % 26);
    }
    qsort(words, COUNT, sizeof *words, compare_words);
    return (unsigned long)(words[COUNT / 2] - letters[0]);
}

static unsigned long format(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < 150000; i++) {
        char line[64];
        snprintf(line, sizeof line, "%u %s %08x", next_random(), "word", (unsigned)i);
        char *copy = strdup(line);
        sum += strtoul(copy, NULL, 10) % 7;
        free(copy);
    }
    return sum;
}

int main(int argc, char **argv)
{
    const char *job = argc > 1 ? argv[1] : "";
    printf("%lu\n", strcmp(job, "sort") == 0     ? sort()
                    : strcmp(job, "format") == 0 ? format()
                                                 : compress());
    return 0;
}
