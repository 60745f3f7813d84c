#include "report/page/rows.h"

#include "report/write_json.h"

PageRows page_rows_new(guint most)
{
    return (PageRows){.rows = g_array_new(FALSE, FALSE, sizeof(PageRow)), .most = most};
}

void page_rows_clear(PageRows *table)
{
    g_array_unref(table->rows);
}

void page_rows_add(PageRows *table, PageRow row)
{
    if (table->dropped && row.inclusive <= table->dearest_dropped)
        table->dropped++;
    else
        g_array_append_val(table->rows, row);
    if (table->rows->len > 2 * table->most)
        page_rows_trim(table);
}

static int largest_first(const void *left, const void *right)
{
    return COMPARE(*(const uint64_t *)right, *(const uint64_t *)left);
}

void page_rows_trim(PageRows *table)
{
    guint count = table->rows->len, kept = 0;
    if (count <= table->most)
        return;
    PageRow *rows = &g_array_index(table->rows, PageRow, 0);
    g_autofree uint64_t *costs = g_new(uint64_t, count);
    for (guint i = 0; i < count; i++)
        costs[i] = rows[i].inclusive;
    qsort(costs, count, sizeof *costs, largest_first);
    table->dearest_dropped = costs[table->most];
    for (guint i = 0; i < count; i++)
        if (rows[i].inclusive > table->dearest_dropped)
            rows[kept++] = rows[i];
    table->dropped += count - kept;
    g_array_set_size(table->rows, kept);
}

json_t *page_rows_json(const PageRows *table)
{
    json_t *cells = json_array();
    for (guint i = 0; i < table->rows->len; i++) {
        const PageRow *row = &g_array_index(table->rows, PageRow, i);
        const uint64_t fields[] = {row->inclusive, row->self,   row->calls, row->view,
                                   row->function,  row->callee, row->place, row->within};
        for (guint field = 0; field < G_N_ELEMENTS(fields); field++)
            json_array_append_new(cells, write_json_count(fields[field]));
    }
    return json_pack("{so so so}", "cells", cells, "dropped", write_json_count(table->dropped),
                     "dearestDropped", write_json_count(table->dearest_dropped));
}
