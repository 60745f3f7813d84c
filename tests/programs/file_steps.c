/* Does what its arguments say, in pairs such as "write PATH", and prints a line for each. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **words)
{
    for (int i = 1; i + 1 < count; i += 2) {
        const char *step = words[i], *path = words[i + 1];
        char text[PATH_MAX] = "done";
        FILE *file = NULL;
        int works = 0;
        if (strcmp(step, "read") == 0)
            works = (file = fopen(path, "r")) && fscanf(file, "%99s", text) <= 1;
        else if (strcmp(step, "write") == 0)
            works = (file = fopen(path, "w")) && fputs("written", file) >= 0;
        else if (strcmp(step, "remove") == 0)
            works = remove(path) == 0;
        else if (strcmp(step, "enter") == 0)
            works = chdir(path) == 0 && getcwd(text, sizeof text);
        else if (strcmp(step, "exec") == 0 && fflush(stdout) == 0)
            execv(path, words + i + 1);
        puts(works ? text : strerror(errno));
        if (file)
            fclose(file);
    }
    return 0;
}
