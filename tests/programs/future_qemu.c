/* Stands in for an emulator with a plugin API that does not exist yet. */
#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

int main(int argc, char **argv)
{
    struct {
        const char *target;
        int oldest, current;
    } info = {"x86_64", 99, 99};
    int at = 1;
    while (at < argc && strcmp(argv[at - 1], "-plugin") != 0)
        at++;
    if (at == argc)
        return 1;
    void *plugin = dlopen(strsep(&argv[at], ",") + strlen("file="), RTLD_LAZY);
    char *words[8];
    int count = 0;
    while (argv[at] && count < 8)
        words[count++] = strsep(&argv[at], ",");
    int (*install)(uint64_t, void *, int, char **) = dlsym(plugin, "qemu_plugin_install");
    return install(1, &info, count, words);
}
