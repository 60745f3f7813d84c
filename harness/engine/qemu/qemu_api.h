/*
 * The part of QEMU's plugin interface that we use, since distributions do not ship its header. It
 * is the same from version 1 (QEMU 6) to version 6 (QEMU 11.0). In version 7 the callbacks for the
 * whole process lose the plugin's id and gain a user pointer, which their registration takes too.
 */
#ifndef ENGINE_QEMU_QEMU_API_H
#define ENGINE_QEMU_QEMU_API_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define QEMU_RELEASES "7.2 to 11.1"
#define QEMU_API_WITH_USER_DATA 7           /* which accepts no plugin of an older version */
#define QEMU_FIRST_WITH_USER_DATA "11.0.50" /* the work towards 11.1 */
enum {
    QEMU_OLDEST_API = 1,
    QEMU_NEWEST_API = 7
};
enum {
    QEMU_NO_REGISTERS = 0,
    QEMU_READS_REGISTERS = 1
};
enum {
    QEMU_READS = 1,
    QEMU_WRITES = 2,
    QEMU_READS_AND_WRITES = 3
};

/* What a system call returns when QEMU will run it again after a signal. */
enum {
    QEMU_SYSCALL_RESTARTS = -512
};

typedef uint64_t QemuId;
typedef struct QemuBlock QemuBlock;
typedef struct QemuInstruction QemuInstruction;

typedef struct {
    const char *target_name;
    int oldest_api, current_api;
} QemuInfo;

typedef void QemuExecuting(unsigned vcpu, void *user);
typedef void QemuAccessed(unsigned vcpu, uint32_t info, uint64_t address, void *user);

/* These four take a callback whose type depends on the version. Before 7, three ignore `user`. */
typedef void QemuCallback(void);
void qemu_plugin_register_vcpu_tb_trans_cb(QemuId id, QemuCallback *callback, void *user);
void qemu_plugin_register_vcpu_syscall_cb(QemuId id, QemuCallback *callback, void *user);
void qemu_plugin_register_vcpu_syscall_ret_cb(QemuId id, QemuCallback *callback, void *user);
void qemu_plugin_register_atexit_cb(QemuId id, QemuCallback *callback, void *user);

void qemu_plugin_register_vcpu_tb_exec_cb(QemuBlock *block, QemuExecuting *callback, int registers,
                                          void *user);
void qemu_plugin_register_vcpu_insn_exec_cb(QemuInstruction *instruction, QemuExecuting *callback,
                                            int registers, void *user);
void qemu_plugin_register_vcpu_mem_cb(QemuInstruction *instruction, QemuAccessed *callback,
                                      int registers, int accesses, void *user);
bool qemu_plugin_mem_is_store(uint32_t info);
unsigned qemu_plugin_mem_size_shift(uint32_t info);
size_t qemu_plugin_tb_n_insns(const QemuBlock *block);
QemuInstruction *qemu_plugin_tb_get_insn(const QemuBlock *block, size_t index);
size_t qemu_plugin_insn_size(const QemuInstruction *instruction);
uint64_t qemu_plugin_insn_vaddr(const QemuInstruction *instruction);
void *qemu_plugin_insn_haddr(const QemuInstruction *instruction);

/* These two are NULL before QEMU 9.0, and may be called only while the program's code runs. */
typedef struct {
    void *handle;
    const char *name, *feature;
} QemuRegister;
__attribute__((weak)) GArray *qemu_plugin_get_registers(void);
/* It appends to `value`. The type of its result differs by version. */
__attribute__((weak)) void qemu_plugin_read_register(void *handle, GByteArray *value);

/* What QEMU looks for in a plugin. */
__attribute__((visibility("default"))) extern int qemu_plugin_version;
__attribute__((visibility("default"))) int qemu_plugin_install(QemuId id, const QemuInfo *info,
                                                               int argc, char **argv);

#endif
