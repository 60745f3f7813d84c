/*
 * Loads each library and calls its `entry`. With FROM=TO it first renames FROM, with FROM+TO it
 * copies FROM over TO in place, and after either it unloads the library again.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

static int copy(const char *from, const char *to)
{
    int source = open(from, O_RDONLY), destination = open(to, O_WRONLY | O_CREAT | O_TRUNC, 0755);
    return (sendfile(destination, source, NULL, 1 << 30) < 0) | close(source) | close(destination);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        char *path = argv[i], *mark = strpbrk(path, "=+");
        if (mark) {
            int (*replace)(const char *, const char *) = *mark == '=' ? rename : copy;
            *mark = '\0';
            path = mark + 1;
            if (replace(argv[i], path))
                return 1;
        }
        void *library = dlopen(path, RTLD_LAZY);
        if (!library || !((int (*)(void))dlsym(library, "entry"))())
            return 1;
        if (mark)
            dlclose(library);
    }
    return 0;
}
