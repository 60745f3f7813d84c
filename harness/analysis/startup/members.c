#include "analysis/startup/members.h"

#include "object/dynamic.h"

const char *member_string(const Member *member, uint64_t tag)
{
    uint64_t offset;
    return member->file && dynamic_value(member->file, tag, &offset)
               ? symbol_table_string(&member->table, offset)
               : NULL;
}

static void open_file(Member *member, GArray *warnings)
{
    const char *path = member->load->path;
    g_autoptr(GError) error = NULL;
    g_autoptr(ElfFile) file = *path ? elf_file_open(path, &error) : NULL;
    if (file && loading_identify(file) == member->load->identity) {
        member->file = g_steal_pointer(&file);
        member->machine = member->file->header.e_machine;
        member->table = symbol_table_open(member->file);
        member->soname = member_string(member, DT_SONAME);
    } else if (file) {
        warnings_add(warnings, "changed-object", 0, "%s has changed since the run", path);
    } else if (error) {
        warnings_add(warnings, "missing-object", 0, "cannot read an object of the run: %s",
                     error->message);
    } else {
        warnings_add(warnings, "missing-object", 0, "the run never reached the program's code");
    }
}

static void add_name(GHashTable *names, const char *name, Member *member)
{
    if (name && !g_hash_table_contains(names, name))
        g_hash_table_insert(names, (char *)name, member);
}

static const char *file_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* Returns whether all that it needs is among the members. */
static bool link_needs(Member *member, GHashTable *names)
{
    const GElf_Phdr *dynamic = member->file ? elf_file_segment(member->file, PT_DYNAMIC) : NULL;
    bool has_all = member->file != NULL;
    uint64_t word = dynamic ? member->file->word_size : 0, tag, value;
    for (uint64_t at = 0; dynamic && at < dynamic->p_filesz; at += 2 * word) {
        if (!elf_file_word(member->file, dynamic->p_vaddr + at, &tag) || tag == DT_NULL ||
            !elf_file_word(member->file, dynamic->p_vaddr + at + word, &value))
            break;
        const char *name = tag == DT_NEEDED ? symbol_table_string(&member->table, value) : NULL;
        Member *needed = name ? g_hash_table_lookup(names, name) : NULL;
        needed = name && !needed ? g_hash_table_lookup(names, file_name(name)) : needed;
        has_all &= needed || !name;
        if (!needed)
            continue;
        g_ptr_array_add(member->needs, needed);
        g_ptr_array_add(needed->needed_by, member);
    }
    return has_all;
}

void members_add_needs(const Members *members, GPtrArray *list, const Member *skipped)
{
    g_autofree bool *is_listed = g_new0(bool, members->count);
    if (skipped)
        is_listed[skipped->index] = true;
    for (guint i = 0; i < list->len; i++)
        is_listed[((const Member *)list->pdata[i])->index] = true;
    for (guint i = 0; i < list->len; i++) {
        const GPtrArray *needs = ((const Member *)list->pdata[i])->needs;
        for (guint j = 0; j < needs->len; j++) {
            Member *needed = needs->pdata[j];
            if (!is_listed[needed->index])
                g_ptr_array_add(list, needed);
            is_listed[needed->index] = true;
        }
    }
}

/* It is the order of loading, but the linker comes where an object first needs it. */
static GPtrArray *global_scope(const Members *members)
{
    GPtrArray *scope = g_ptr_array_new();
    g_ptr_array_add(scope, &members->all[LOAD_PROGRAM]);
    const GPtrArray *direct = members->all[LOAD_PROGRAM].needs;
    guint i = LOAD_AT_START;
    for (; i < members->count && members->all[i].load->kind == LOAD_AT_START &&
           !(direct->len && direct->pdata[0] == &members->all[i]);
         i++)
        g_ptr_array_add(scope, &members->all[i]); /* it was preloaded */
    members_add_needs(members, scope, NULL);
    return scope;
}

static void add_binds(Members *members)
{
    const GArray *libraries = members->profile->linking.libraries;
    for (guint i = 0; i < libraries->len; i++) {
        const Library *library = &g_array_index(libraries, Library, i);
        Member *member = g_hash_table_lookup(members->by_path, library->object);
        if (member)
            member->binds = library->binds;
    }
}

Members members_open(const Profile *profile, GArray *warnings)
{
    const Loading *loading = &profile->loading;
    Members members = {profile, g_new0(Member, loading->loads->len), loading->loads->len,
                       .by_path = g_hash_table_new(g_str_hash, g_str_equal), .is_whole = true};
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < members.count; i++) {
        Member *member = &members.all[i];
        const Load *load = loading_at(loading, i);
        *member = (Member){load,
                           i,
                           i < LOAD_AT_START ? loading->costs.setup > 0 : load->costs.loads,
                           .needs = g_ptr_array_new(),
                           .needed_by = g_ptr_array_new(),
                           .uses = g_hash_table_new(NULL, NULL)};
        open_file(member, warnings);
        g_hash_table_insert(members.by_path, (char *)load->path, member);
        add_name(names, load->name, member);
        add_name(names, file_name(load->name), member);
        add_name(names, member->soname, member);
    }
    for (guint i = 0; i < members.count; i++)
        members.is_whole &= link_needs(&members.all[i], names);
    members.global = global_scope(&members);
    add_binds(&members);
    return members;
}

void members_clear(Members *members)
{
    for (Member *member = members->all; member < members->all + members->count; member++) {
        symbol_table_clear(&member->table);
        g_clear_pointer(&member->file, elf_file_free);
        g_ptr_array_unref(member->needs);
        g_ptr_array_unref(member->needed_by);
        g_hash_table_unref(member->uses);
    }
    g_free(members->all);
    g_ptr_array_unref(members->global);
    g_hash_table_unref(members->by_path);
}

GPtrArray *members_scope(const Members *members, const Member *member)
{
    GPtrArray *scope = g_ptr_array_copy(members->global, NULL, NULL);
    uint64_t value;
    if (member->file && (dynamic_value(member->file, DT_SYMBOLIC, &value) ||
                         (dynamic_value(member->file, DT_FLAGS, &value) && value & DF_SYMBOLIC)))
        g_ptr_array_insert(scope, 0, (void *)member);
    while (member->load->kind == LOAD_FOR_OPENED)
        member--;
    if (member->load->kind != LOAD_OPENED)
        return scope;
    GPtrArray *local = g_ptr_array_new();
    g_ptr_array_add(local, (void *)member);
    members_add_needs(members, local, NULL);
    g_ptr_array_extend_and_steal(scope, local);
    return scope;
}
