#include "report/page/rows.h"

#include "report/write_json.h"

static GArray *new_rows(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PageRow));
}

PageRows page_rows_new(guint most)
{
    return (PageRows){.most = most, .single.rows = new_rows(), .summed.rows = new_rows()};
}

void page_rows_clear(PageRows *table)
{
    g_array_unref(table->single.rows);
    g_array_unref(table->summed.rows);
}

static int largest_first(const void *left, const void *right)
{
    return COMPARE(*(const uint64_t *)right, *(const uint64_t *)left);
}

/* Leaves no more than `most` rows. The others go to `spill`, unless that is NULL. */
static void drop_cheapest(PageRowList *list, guint most, GArray *spill)
{
    guint count = list->rows->len, kept = 0;
    if (count <= most)
        return;
    PageRow *rows = &g_array_index(list->rows, PageRow, 0);
    g_autofree uint64_t *costs = g_new(uint64_t, count);
    for (guint i = 0; i < count; i++)
        costs[i] = rows[i].inclusive;
    qsort(costs, count, sizeof *costs, largest_first);
    for (guint i = 0; i < count; i++)
        if (rows[i].inclusive > costs[most])
            rows[kept++] = rows[i];
        else if (spill)
            g_array_append_val(spill, rows[i]);
    list->dearest_dropped = MAX(list->dearest_dropped, costs[most]);
    list->dropped += count - kept;
    g_array_set_size(list->rows, kept);
}

static int by_subject(const void *left, const void *right)
{
    const PageRow *a = left, *b = right;
    int order = COMPARE(a->place, b->place);
    order = order ? order : COMPARE(a->within, b->within);
    order = order ? order : COMPARE(a->function, b->function);
    return order ? order : COMPARE(a->callee, b->callee);
}

static void add_up(GArray *list)
{
    g_array_sort(list, by_subject);
    PageRow *rows = (PageRow *)list->data;
    guint kept = 0;
    for (guint i = 0; i < list->len; i++) {
        if (!kept || by_subject(&rows[kept - 1], &rows[i]) != 0) {
            rows[kept] = rows[i];
            rows[kept++].view = PAGE_NO_VIEW;
            continue;
        }
        PageRow *sum = &rows[kept - 1];
        sum->inclusive = cost_sum(sum->inclusive, rows[i].inclusive);
        sum->self = cost_sum(sum->self, rows[i].self);
        sum->calls = cost_sum(sum->calls, rows[i].calls);
    }
    g_array_set_size(list, kept);
}

/* Until the end, the sums have more room, since a small one may yet grow. */
static void trim(PageRows *table, guint most_sums)
{
    drop_cheapest(&table->single, table->most, table->summed.rows);
    add_up(table->summed.rows);
    drop_cheapest(&table->summed, most_sums, NULL);
}

void page_rows_add(PageRows *table, PageRow row)
{
    bool is_cheap = table->single.dropped && row.inclusive <= table->single.dearest_dropped;
    table->single.dropped += is_cheap;
    g_array_append_val(is_cheap ? table->summed.rows : table->single.rows, row);
    if (table->single.rows->len > 2 * table->most || table->summed.rows->len > 4 * table->most)
        trim(table, 2 * table->most);
}

GArray *page_rows_kept(PageRows *table, bool with_sums)
{
    trim(table, table->most / 2);
    const GArray *sums = table->summed.rows;
    return g_array_append_vals(g_array_copy(table->single.rows), sums->data,
                               with_sums ? sums->len : 0);
}

static json_t *losses_json(const PageRowList *list)
{
    return json_pack("{so so}", "count", write_json_count(list->dropped), "dearest",
                     write_json_count(list->dearest_dropped));
}

json_t *page_rows_json(const PageRows *table, const GArray *kept)
{
    json_t *cells = json_array();
    for (guint i = 0; i < kept->len; i++) {
        const PageRow *row = &g_array_index(kept, PageRow, i);
        const uint64_t fields[] = {row->inclusive, row->self,   row->calls, row->view,
                                   row->function,  row->callee, row->place, row->within};
        for (guint field = 0; field < G_N_ELEMENTS(fields); field++)
            json_array_append_new(cells, write_json_count(fields[field]));
    }
    return json_pack("{so so so}", "cells", cells, "lostFromSingle", losses_json(&table->single),
                     "lostFromSum", losses_json(&table->summed));
}
