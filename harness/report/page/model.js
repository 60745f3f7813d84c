// The data that page.c embeds, the page's address, and the costs of the profiles that it chooses.
"use strict";

/**
 * @typedef {{name: string, label: string, object: string, file: string, line: number,
 *     isInlined: boolean}} Fn
 * @typedef {{path: string, command: string, scope: string, unit: string, total: number,
 *     isEstimate: boolean, partial: string, warnings: string[], summary: string}} View One profile.
 * @typedef {{fn: number, inlined: number, callee: number, change: number, selfChange: number,
 *     oldCalls: number, newCalls: number}} Cause
 * @typedef {{path: string, troubles: Record<number, string>, texts: Record<number, string>}} Source
 * @typedef {{inclusive: number, self: number, calls: number}} Costs
 * @typedef {Costs & {view: number, fn: number, callee: number, place: number, within: number}} Row
 *     See rows.h.
 * @typedef {{cells: number[], rows: Row[], dropped: number, dearestDropped: number}} Table
 * @typedef {{holdsSource: boolean, views: View[], summary: string, functions: Fn[], files: Source[],
 *     comparison: ?{causes: Cause[], warnings: string[], summary: string},
 *     tables: Record<"functions" | "calls" | "lines" | "frames", Table>}} Data
 * @typedef {Costs & {rows: Row[], fn: number, old: Costs, new: Costs}} Sum
 *     The costs in the chosen profiles. In a comparison, `old` and `new` have those of each side.
 */

const ALL = -1, OLD = 0, NEW = 1;

/** @type {Data} */
let data;

/** @param {string} packed */
async function unpack(packed) {
    const letters = atob(packed), bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++)
        bytes[i] = letters.charCodeAt(i);
    // TypeScript 4 does not know DecompressionStream.
    const inflate = new (Reflect.get(window, "DecompressionStream"))("deflate");
    data = await new Response(new Response(bytes).body.pipeThrough(inflate)).json();
    data.comparison = data.comparisons[0];
    for (const table of Object.values(data.tables)) {
        const cells = table.cells;
        table.rows = [];
        for (let i = 0; i < cells.length; i += 8)
            table.rows.push({
                inclusive: cells[i], self: cells[i + 1], calls: cells[i + 2], view: cells[i + 3],
                fn: cells[i + 4], callee: cells[i + 5], place: cells[i + 6], within: cells[i + 7],
            });
        table.cells = [];
    }
}

/**
 * All that the reader has chosen is kept after the # of the address, so links and Back work.
 * @param {string} key
 */
function setting(key) {
    return new URLSearchParams(location.hash.slice(1)).get(key) || "";
}

/** @param {Record<string, string>} changes An empty value removes a setting. */
function addressWith(changes) {
    const settings = new URLSearchParams(location.hash.slice(1));
    for (const [key, value] of Object.entries(changes))
        value ? settings.set(key, value) : settings.delete(key);
    return "#" + settings;
}

/** @param {number} number A function's, or 0 for the overview. */
function addressOf(number) {
    const fn = data.functions[number];
    return addressWith(fn ? {fn: fn.name, object: fn.object, file: fn.file, inlined: fn.isInlined ? "1" : ""}
        : {fn: "", object: "", file: "", inlined: ""});
}

/** The function that the address names, or -1. A typed address may give the name alone. */
function chosenFunction() {
    const name = setting("fn"), object = setting("object"), file = setting("file");
    const isInlined = Boolean(setting("inlined"));
    return data.functions.findIndex(fn => fn && fn.name === name &&
        (!object || (fn.object === object && fn.file === file && fn.isInlined === isInlined)));
}

function canAddViews() {
    return !data.comparison && data.views.length > 1 && data.views.every(view => view.unit === data.views[0].unit);
}

/** The index of the chosen profile, or ALL. */
function chosenView() {
    const index = Number(setting("view")) - 1;
    return data.views[index] ? index : data.comparison ? NEW : canAddViews() ? ALL : 0;
}

function chosenViews() {
    const chosen = chosenView();
    return chosen === ALL ? data.views : [data.views[chosen]];
}

function chosenTotal() {
    return chosenViews().reduce((sum, view) => sum + view.total, 0);
}

/** @param {Costs} sum @param {Costs} row */
function addCosts(sum, row) {
    sum.inclusive += row.inclusive;
    sum.self += row.self;
    sum.calls += row.calls;
}

/**
 * Adds up the rows that have one key, the dearest first.
 * @param {Row[]} rows
 * @param {number} view
 * @param {(row: Row) => number} keyOf It becomes the sum's `fn`.
 */
function sumsBy(rows, view, keyOf) {
    /** @type {Map<number, Sum>} */
    const sums = new Map();
    const zero = () => ({inclusive: 0, self: 0, calls: 0});
    for (const row of rows) {
        const isChosen = view === ALL || row.view === view, key = keyOf(row);
        if (!isChosen && !data.comparison)
            continue;
        const sum = sums.get(key) || {inclusive: 0, self: 0, calls: 0, rows: [], fn: key, old: zero(), new: zero()};
        sums.set(key, sum);
        sum.rows.push(row);
        if (isChosen)
            addCosts(sum, row);
        if (data.comparison)
            addCosts(row.view === OLD ? sum.old : sum.new, row);
    }
    return [...sums.values()].sort((a, b) => b.inclusive - a.inclusive);
}

/** By function's number: whether its name or its object's has the text that is searched for. */
function searchMatches() {
    const sought = setting("find").toLowerCase();
    return data.functions.map(fn => Boolean(fn && sought) &&
        (fn.name.toLowerCase().includes(sought) || baseName(fn.object).toLowerCase().includes(sought)));
}

/** @param {string} path */
function baseName(path) {
    return path.slice(path.lastIndexOf("/") + 1);
}
