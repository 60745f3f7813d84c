#include "analysis/pairing.h"

static const guint unpaired = G_MAXUINT;

typedef struct {
    const char *first_keys[SIDES];
    bool is_mixed;
    guint pair;
} Group;

static void clear_candidate(void *data)
{
    for (guint round = 0; round < PAIRING_ROUNDS; round++)
        g_free(((Candidate *)data)->keys[round]);
}

GArray *pairing_new(void)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    return candidates;
}

static void pair_round(GArray *candidates, guint round, bool is_weak, bool takes_rest, guint *pairs)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autofree Group **group_of = g_new0(Group *, candidates->len);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        char *key = candidate->keys[round];
        if (candidate->pair != unpaired || !key)
            continue;
        Group *group = g_hash_table_lookup(groups, key);
        if (!group)
            g_hash_table_insert(groups, key,
                                group = g_memdup2(&(Group){.pair = unpaired}, sizeof *group));
        const char **first_key = &group->first_keys[candidate->side];
        group->is_mixed |= *first_key && !g_str_equal(*first_key, candidate->keys[0]);
        *first_key = candidate->keys[0];
        group_of[i] = group;
    }
    for (guint i = 0; i < candidates->len; i++) {
        Group *group = group_of[i];
        if (!group || (is_weak && group->is_mixed) ||
            !(takes_rest || (group->first_keys[SIDE_OLD] && group->first_keys[SIDE_NEW])))
            continue;
        if (group->pair == unpaired)
            group->pair = (*pairs)++;
        g_array_index(candidates, Candidate, i).pair = group->pair;
    }
}

guint pairing_run(GArray *candidates, guint first_weak)
{
    for (guint i = 0; i < candidates->len; i++)
        g_array_index(candidates, Candidate, i).pair = unpaired;
    guint pairs = 0;
    for (guint round = 0; round < PAIRING_ROUNDS; round++)
        pair_round(candidates, round, round >= first_weak, false, &pairs);
    pair_round(candidates, 0, false, true, &pairs);
    return pairs;
}

char *pairing_program(const char *command)
{
    g_autofree char *word = g_strndup(command, strcspn(command, " "));
    return g_path_get_basename(word);
}

char *pairing_bare_command(const char *command)
{
    GString *bare = g_string_new(NULL);
    size_t word = 0;
    for (const char *at = command; *at; at++) {
        if (*at == '/')
            g_string_truncate(bare, word);
        else
            g_string_append_c(bare, *at);
        word = *at == ' ' ? bare->len : word;
    }
    return g_string_free(bare, FALSE);
}
