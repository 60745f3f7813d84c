/* Stands in for a QEMU with a plugin API that nobody has seen. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc < 3 || strcmp(argv[1], "-plugin") != 0)
        return puts("-plugin [file=]<file>") < 0;
    void *plugin = dlopen(strtok(argv[2] + strlen("file="), ","), RTLD_LAZY);
    struct {
        const char *target;
        int oldest, current;
    } info = {"x86_64", 2, 99};
    int (*install)(uint64_t, void *, int, char **) =
        (int (*)(uint64_t, void *, int, char **))dlsym(plugin, "qemu_plugin_install");
    return install(1, &info, 0, NULL);
}
