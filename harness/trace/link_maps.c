#include "trace/link_maps.h"

#include "util/bytes.h"

enum {
    FIELDS = sizeof(LinkMap) / sizeof(uint64_t),
    /* More objects than Linux has mappings for: a list that long is a loop. */
    MAX_LINK_MAPS = 1 << 20
};

LinkMap link_map_read(const Space *space, uint64_t address)
{
    uint8_t bytes[sizeof(LinkMap)];
    uint64_t field[FIELDS] = {0};
    size_t word = space->word_size;
    if (address && space_read(space, address, bytes, FIELDS * word))
        for (size_t i = 0; i < FIELDS; i++)
            field[i] = bytes_read(bytes + i * word, word, space->big_endian);
    return (LinkMap){field[0], field[1], field[2], field[3], field[4]};
}

static GArray *list_from(const Space *space, uint64_t address)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (; address && list->len < MAX_LINK_MAPS; address = link_map_read(space, address).next)
        g_array_append_val(list, address);
    return list;
}

GArray *link_map_list(const Space *space, uint64_t member)
{
    uint64_t earlier;
    for (int i = 0; i < MAX_LINK_MAPS && (earlier = link_map_read(space, member).previous); i++)
        member = earlier;
    return list_from(space, member);
}

void link_map_index_init(LinkMapIndex *index)
{
    *index = (LinkMapIndex){g_hash_table_new(NULL, NULL), 0};
}

void link_map_index_clear(LinkMapIndex *index)
{
    g_hash_table_unref(index->by_dynamic);
}

/* The memory of an entry that was freed may still look like one. */
static bool is_in_list(const Space *space, uint64_t address, LinkMap map)
{
    return map.previous ? link_map_read(space, map.previous).next == address : map.dynamic != 0;
}

static uint64_t look_up(const LinkMapIndex *index, const Space *space, uint64_t dynamic)
{
    uint64_t address =
        GPOINTER_TO_SIZE(g_hash_table_lookup(index->by_dynamic, GSIZE_TO_POINTER(dynamic)));
    LinkMap map = link_map_read(space, address);
    return map.dynamic == dynamic && is_in_list(space, address, map) ? address : 0;
}

static void add_all(LinkMapIndex *index, const Space *space, GArray *owned_list)
{
    g_autoptr(GArray) list = owned_list;
    for (guint i = 0; i < list->len; i++) {
        index->last = g_array_index(list, uint64_t, i);
        g_hash_table_insert(index->by_dynamic,
                            GSIZE_TO_POINTER(link_map_read(space, index->last).dynamic),
                            GSIZE_TO_POINTER(index->last));
    }
}

uint64_t link_map_find(LinkMapIndex *index, const Space *space, uint64_t member, uint64_t dynamic)
{
    uint64_t found = look_up(index, space, dynamic);
    /* New objects join the end of the list. */
    if (!found && is_in_list(space, index->last, link_map_read(space, index->last))) {
        add_all(index, space, list_from(space, index->last));
        found = look_up(index, space, dynamic);
    }
    if (found)
        return found;
    add_all(index, space, link_map_list(space, member));
    return look_up(index, space, dynamic);
}
