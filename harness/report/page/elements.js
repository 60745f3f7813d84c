// Numbers, links and tables. Text enters the document only as text nodes, never as markup.

/**
 * @typedef {Node | string} Content
 * @typedef {{title: string, kind?: string, cell: (sum: Sum) => Content | Content[],
 *     key: (sum: Sum) => number | string}} Column
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Content[]} children
 */
function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/** @param {string} className @param {Content[]} children */
function span(className, ...children) {
    return make("span", {className}, ...children);
}

const numberFormat = new Intl.NumberFormat("en-US");

/** @param {number} number */
function count(number) {
    return numberFormat.format(number);
}

/** @param {number} number @param {string} noun */
function counted(number, noun) {
    return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} cost */
function percent(cost, total = chosenTotal()) {
    const share = total ? 100 * cost / total : 0;
    return share > 0 && share < 0.005 ? "<0.01%" : share.toFixed(2) + "%";
}

/** @param {number} cost */
function shareBar(cost, total = chosenTotal()) {
    const bar = span("share", cost ? percent(cost, total) : "");
    bar.style.backgroundSize = `${Math.min(100, 100 * cost / total)}% 100%`;
    return bar;
}

/** @param {number} change @param {(size: number) => string} format */
function signed(change, format = count) {
    return change ? span(change > 0 ? "worse" : "better", (change > 0 ? "+" : "\u2212") + format(Math.abs(change)))
        : span("faint", "0");
}

/** @param {number} change */
function signedShare(change) {
    const total = data.views[OLD].total;
    return total ? signed(change, size => percent(size, total)) : "";
}

/** @param {number} number */
function functionLink(number) {
    const fn = data.functions[number];
    return make("a", {href: addressOf(number), title: fn.name}, fn.label);
}

/** @param {number} number */
function functionLabel(number) {
    const fn = data.functions[number];
    return [functionLink(number), span("faint", `${fn.isInlined ? " inlined in" : ""} ${baseName(fn.object)}`)];
}

/** @param {string} title @param {Content[]} contents */
function section(title, ...contents) {
    return make("section", {}, make("div", {className: "bar"}, make("h2", {}, title)), ...contents);
}

/** @param {string[]} titles @param {string[]} kinds @param {(Content | Content[])[][]} rows */
function plainTable(titles, kinds, rows) {
    /** @type {(tag: "th" | "td", cells: (Content | Content[])[]) => HTMLElement} */
    const line = (tag, cells) => make("tr", {},
        ...cells.map((cell, i) => make(tag, {className: kinds[i] || ""}, ...[cell].flat())));
    const body = make("tbody", {});
    for (const row of rows)
        body.append(line("td", row));
    return make("table", {}, make("thead", {}, line("th", titles)), body);
}

/** @param {string} title @param {keyof Costs} field @returns {Column[]} */
function costColumns(title, field) {
    /** @param {Sum} sum */
    const key = sum => sum[field], change = (/** @type {Sum} */ sum) => sum.new[field] - sum.old[field];
    /** @type {Column} */
    const amount = {
        title, key,
        cell: sum => field === "calls" && data.functions[sum.fn].isInlined ? "" : count(sum[field]),
    };
    if (data.comparison)
        return [{title: title + " change", key: sum => Math.abs(change(sum)), cell: sum => signed(change(sum))}, amount];
    return field === "calls" ? [amount] : [{title: title + " %", key, cell: sum => shareBar(sum[field])}, amount];
}

/** @type {Column} */
const nameColumn = {
    title: "Function", kind: "name", cell: sum => functionLabel(sum.fn), key: sum => data.functions[sum.fn].name,
};

/**
 * Its order is the setting `id`: a column's number from 1, negative for the reverse order.
 * @param {string} id @param {Column[]} columns @param {Sum[]} sums @param {number} shown
 */
function sortedTable(id, columns, sums, shown) {
    const holder = make("div", {id, className: "scroll"});
    const draw = () => {
        const asked = Number(setting(id)), order = columns[Math.abs(asked) - 1] ? asked : 1;
        const sortedBy = columns[Math.abs(order) - 1], ascends = (sortedBy === nameColumn) === (order > 0);
        const keyed = sums.map(sum => ({sum, key: sortedBy.key(sum)}));
        keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)) * (ascends ? 1 : -1));
        const table = plainTable(columns.map(() => ""), columns.map(column => column.kind),
            keyed.slice(0, shown).map(({sum}) => columns.map(column => column.cell(sum))));
        columns.forEach((column, i) => {
            const heading = table.rows[0].cells[i];
            if (column === sortedBy)
                heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");
            heading.append(make("button", {onclick: () => {
                history.replaceState(null, "", addressWith({[id]: String(column === sortedBy ? -order : i + 1)}));
                draw().querySelectorAll("button")[i].focus();
            }}, column.title));
        });
        const more = make("button", {className: "more", onclick: () => {
            const firstNew = shown;
            shown *= 4;
            draw().tBodies[0].rows[firstNew].querySelector("a").focus();
        }}, `Show more of the ${count(sums.length)}`);
        holder.replaceChildren(sums.length ? table : span("faint", "None."), sums.length > shown ? more : "");
        return table;
    };
    draw();
    return holder;
}
