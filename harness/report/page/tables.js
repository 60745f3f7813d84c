// Tables, and the columns that they share.

/**
 * @template Item
 * @typedef {{title: string, kind?: string, cell: (item: Item) => Content | Content[],
 *     key: (item: Item) => number | string}} Column
 *     A column with a `kind` holds text, and one without holds numbers.
 */

/**
 * @param {Content[]} titles
 * @param {(string | undefined)[]} kinds
 * @param {(Content | Content[])[][]} rows
 */
function plainTable(titles, kinds, rows) {
    /** @type {(tag: "th" | "td", cells: (Content | Content[])[]) => HTMLElement} */
    const line = (tag, cells) =>
        make("tr", {},
             ...cells.map((cell, i) => make(tag, {className: kinds[i] ?? ""}, ...[cell].flat())));
    const body = make("tbody", {});
    for (const row of rows) body.append(line("td", row));
    return make("table", {}, make("thead", {}, line("th", titles)), body);
}

/**
 * Its order is the setting `id`: a column's number from 1, negative for the reverse order.
 * @template Item
 * @param {string} id @param {Column<Item>[]} columns @param {Item[]} items @param {number} shown
 */
function sortedTable(id, columns, items, shown) {
    const holder = make("div", {id, className: "scroll"});
    if (!items.length) return make("p", {id, className: "faint"}, "None.");
    const draw = () => {
        const asked = Number(setting(id)), order = columns[Math.abs(asked) - 1] ? asked : 1;
        const sortedBy = columns[Math.abs(order) - 1],
              ascends = Boolean(sortedBy.kind) === (order > 0);
        const keyed = items.map(item => ({item, key: sortedBy.key(item)}));
        keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)) * (ascends ? 1 : -1));
        const headings =
            columns.map((column, i) => make("button", {
                            onclick: () => {
                                amendAddress({[id]: String(column === sortedBy ? -order : i + 1)});
                                draw().querySelectorAll("button")[i].focus();
                            }
                        },
                                            column.title));
        const table = plainTable(
            headings, columns.map(column => column.kind),
            keyed.slice(0, shown).map(({item}) => columns.map(column => column.cell(item))));
        table.rows[0].cells[Math.abs(order) - 1].setAttribute("aria-sort",
                                                              ascends ? "ascending" : "descending");
        const more = make("button", {
            className: "more",
            onclick: () => {
                const firstNew = shown;
                shown *= 4;
                draw().tBodies[0].rows[firstNew].querySelector("a")?.focus();
            }
        },
                          `Show more of the ${count(items.length)}`);
        holder.replaceChildren(table, items.length > shown ? more : "");
        return table;
    };
    draw();
    return holder;
}

/**
 * @template Item
 * @param {string} title
 * @param {(item: Item) => number} key
 * @returns {Column<Item>}
 */
function countColumn(title, key) {
    return {title, key, cell: item => count(key(item))};
}

/**
 * @template Item
 * @param {string} title
 * @param {(item: Item) => number} key
 * @param {Item[]} items
 * @returns {Column<Item>}
 */
function shareColumn(title, key, items) {
    const most = items.reduce((largest, item) => Math.max(largest, key(item)), 0);
    return {title, key, cell: item => shareBar(key(item), most)};
}

/**
 * @template Item
 * @param {string} title
 * @param {(item: Item) => number} change
 * @returns {Column<Item>}
 */
function changeColumn(title, change) {
    return {title, key: item => Math.abs(change(item)), cell: item => signed(change(item))};
}

/**
 * A cost after its share, or after its change.
 * @param {string} title
 * @param {"self" | "inclusive"} field
 * @param {Sum[]} sums
 */
function costColumns(title, field, sums) {
    const key = (/** @type {Sum} */ sum) => sum[field],
          change = (/** @type {Sum} */ sum) => sum.new[field] - sum.old[field];
    return [
        chosen.comparison ? changeColumn(`${title} change`, change) :
                            shareColumn(`${title} %`, key, sums),
        countColumn(title, key)
    ];
}

/**
 * The last columns of a table whose keys are functions.
 * @returns {Column<Sum>[]}
 */
function functionColumns(withCalls = true) {
    /** @type {Column<Sum>[]} */
    const calls =
        [{title: "Calls", key: sum => sum.calls, cell: sum => sum.calls ? count(sum.calls) : ""}];
    if (chosen.comparison)
        calls.unshift(changeColumn("Calls change", sum => sum.new.calls - sum.old.calls));
    return [
        ...withCalls ? calls : [], {
            title: "Function",
            kind: "name",
            cell: sum => functionLabel(sum.key),
            key: sum => data.functions[sum.key].name
        }
    ];
}
