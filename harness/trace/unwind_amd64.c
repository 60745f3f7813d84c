/*
 * libunwind, with accessors of our own. Its stock ones for ptrace misplace the unwind table of a
 * program linked by lld, and open files by paths that may no longer be right.
 */
#include "object/encoded.h"
#include "trace/unwinder.h"

#include <dwarf.h>
#include <libunwind.h>

/* Exported for remote unwinders, though no header declares it. */
#define search_unwind_table UNW_OBJ(dwarf_search_unwind_table)
int search_unwind_table(unw_addr_space_t space, unw_word_t ip, unw_dyn_info_t *table,
                        unw_proc_info_t *info, int need_unwind_info, void *user);

typedef struct {
    const Space *space;
    Layout *layout;
    const struct user_regs_struct *registers;
    LoadedObject object; /* whose unwind table is being read */
} Target;

static int find_proc_info(unw_addr_space_t unwinder, unw_word_t ip, unw_proc_info_t *info,
                          int need_unwind_info, void *user)
{
    Target *target = user;
    target->object = layout_object_at(target->layout, ip);
    ElfFile *object = target->object.file;
    const GElf_Phdr *index = object ? elf_file_segment(object, PT_GNU_EH_FRAME) : NULL;
    if (!index)
        return -UNW_ENOINFO;
    Cursor cursor = cursor_at(object, index->p_vaddr + 1);
    unsigned pointer_encoding = cursor_byte(&cursor), count_encoding = cursor_byte(&cursor);
    if (cursor_byte(&cursor) != (DW_EH_PE_datarel | DW_EH_PE_sdata4))
        return -UNW_ENOINFO;
    cursor_read(&cursor, pointer_encoding);
    uint64_t count = cursor_read(&cursor, count_encoding);
    unw_dyn_info_t table = {.start_ip = ip,
                            .end_ip = ip + 1,
                            .format = UNW_INFO_FORMAT_REMOTE_TABLE,
                            .u.rti.segbase = target->object.bias + index->p_vaddr,
                            .u.rti.table_data = target->object.bias + cursor.vaddr,
                            .u.rti.table_len = count}; /* in words, and each entry is one */
    return search_unwind_table(unwinder, ip, &table, info, need_unwind_info, user);
}

static int access_mem(unw_addr_space_t unwinder G_GNUC_UNUSED, unw_word_t address,
                      unw_word_t *value, int write, void *user)
{
    const Target *target = user;
    ElfFile *file = target->object.file;
    uint64_t vaddr = address - target->object.bias;
    /* Unwind tables are read a word at a time, so they come from our copy. */
    const GElf_Phdr *segment = file ? elf_file_segment_at(file, vaddr) : NULL;
    bool constant = segment && !(segment->p_flags & PF_W);
    if (!write && ((constant && elf_file_word(file, vaddr, value)) ||
                   space_read(target->space, address, value, sizeof *value)))
        return 0;
    return -UNW_EINVAL;
}

static int access_reg(unw_addr_space_t unwinder G_GNUC_UNUSED, unw_regnum_t number,
                      unw_word_t *value, int write, void *user)
{
    const struct user_regs_struct *r = ((Target *)user)->registers;
    /* The pc is put inside the call, since a function may end with one that never returns. */
    const unw_word_t values[] = {r->rax, r->rdx, r->rcx, r->rbx, r->rsi,    r->rdi,
                                 r->rbp, r->rsp, r->r8,  r->r9,  r->r10,    r->r11,
                                 r->r12, r->r13, r->r14, r->r15, r->rip - 1};
    if (write || number < 0 || (size_t)number >= G_N_ELEMENTS(values))
        return -UNW_EBADREG;
    *value = values[number];
    return 0;
}

static int find_no_dynamic_info(unw_addr_space_t unwinder G_GNUC_UNUSED,
                                unw_word_t *list G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    return -UNW_ENOINFO;
}

static void put_unwind_info(unw_addr_space_t unwinder G_GNUC_UNUSED,
                            unw_proc_info_t *info G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    /* libunwind frees what its own table search allocated. */
}

GArray *unwind_amd64(const Space *space, Layout *layout, const struct user_regs_struct *caller)
{
    unw_accessors_t accessors = {.find_proc_info = find_proc_info,
                                 .put_unwind_info = put_unwind_info,
                                 .get_dyn_info_list_addr = find_no_dynamic_info,
                                 .access_mem = access_mem,
                                 .access_reg = access_reg};
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ReturnPoint));
    g_array_append_val(points, ((ReturnPoint){caller->rip, false}));
    unw_addr_space_t unwinder = unw_create_addr_space(&accessors, 0);
    if (!unwinder)
        return points;
    unw_cursor_t cursor;
    Target target = {space, layout, caller, {0}};
    bool going = unw_init_remote(&cursor, unwinder, &target) == 0;
    while (going && points->len < UNWINDER_MAX_FRAMES) {
        ReturnPoint point = {0};
        going = unw_step(&cursor) > 0 && unw_get_reg(&cursor, UNW_REG_IP, &point.address) == 0 &&
                point.address;
        /* This says whether the frame just stepped out of was the kernel's. */
        point.was_interrupted = going && unw_is_signal_frame(&cursor) > 0;
        if (going)
            g_array_append_val(points, point);
    }
    unw_destroy_addr_space(unwinder);
    return points;
}
