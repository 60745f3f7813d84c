/* Loads each library on its command line and calls into it. One that is named again is reloaded. */
#include <dlfcn.h>
#include <string.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        void *library = dlopen(argv[i], RTLD_LAZY);
        long (*tail)(const char *) = (long (*)(const char *))dlsym(library, "helper_tail");
        tail("1");
        if (i + 1 < argc && strcmp(argv[i], argv[i + 1]) == 0)
            dlclose(library);
    }
}
