/*
 * A plugin that makes an older QEMU look, to the plugin in $INNER_PLUGIN, like one with the API
 * version in $INNER_API. It calls back as version 7 of QEMU's qemu-plugin.h declares. The inner
 * plugin must name this file as a library that it needs.
 */
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

typedef uint64_t Word;
typedef struct {
    const char *target;
    int oldest, current;
} Info;

static void (*translated)(void *block, void *user);
static void (*entered)(unsigned vcpu, int64_t number, Word, Word, Word, Word, Word, Word, Word,
                       Word, void *user);
static void (*returned)(unsigned vcpu, int64_t number, int64_t result, void *user);
static void (*ended)(void *user);

static void on_translation(Word id, void *block)
{
    (void)id;
    translated(block, NULL);
}

static void on_syscall(Word id, unsigned vcpu, int64_t number, Word a1, Word a2, Word a3, Word a4,
                       Word a5, Word a6, Word a7, Word a8)
{
    (void)id;
    entered(vcpu, number, a1, a2, a3, a4, a5, a6, a7, a8, NULL);
}

static void on_return(Word id, unsigned vcpu, int64_t number, int64_t result)
{
    (void)id;
    returned(vcpu, number, result, NULL);
}

static void on_end(Word id, void *user)
{
    (void)id;
    ended(user);
}

#define REGISTRATION(name, inner, outer)                                                           \
    void name(Word id, __typeof__(inner) callback, void *user);                                    \
    void name(Word id, __typeof__(inner) callback, void *user)                                     \
    {                                                                                              \
        (inner) = callback;                                                                        \
        ((void (*)(Word, __typeof__(&(outer)), void *))dlsym(RTLD_DEFAULT, #name))(id, outer,      \
                                                                                   user);          \
    }
REGISTRATION(qemu_plugin_register_vcpu_tb_trans_cb, translated, on_translation)
REGISTRATION(qemu_plugin_register_vcpu_syscall_cb, entered, on_syscall)
REGISTRATION(qemu_plugin_register_vcpu_syscall_ret_cb, returned, on_return)
REGISTRATION(qemu_plugin_register_atexit_cb, ended, on_end)

int qemu_plugin_version = 1;

int qemu_plugin_install(Word id, const Info *real, int argc, char **argv)
{
    const char *api = getenv("INNER_API");
    Info info = {real->target, 7, api ? (int)strtol(api, NULL, 10) : 7};
    void *plugin = dlopen(getenv("INNER_PLUGIN"), RTLD_NOW | RTLD_DEEPBIND);
    if (*(int *)dlsym(plugin, "qemu_plugin_version") != 7)
        return 1;
    int (*install)(Word, const Info *, int, char **) = dlsym(plugin, "qemu_plugin_install");
    return install(id, &info, argc, argv);
}
