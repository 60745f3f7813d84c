// The data that page.c embeds.
"use strict";

/**
 * @typedef {{name: string, label: string, brief: string, object: string, file: string,
 *     isInlined: boolean}} Fn
 *     `label` fits a table, and `brief` has no types at all.
 * @typedef {{kind: string, message: string}} Warning
 * @typedef {{name: string, total: number, unit: string}} EventTotal
 * @typedef {{path: string, command: string, scope: string, pid: number, engine: string, unit: string,
 *     total: number, events: EventTotal[], isEstimate: boolean, warnings: Warning[], summary: string,
 *     outside: string, linking: ?Linking}} View
 *     One profile.
 * @typedef {{fn: number, inlined: number, callee: number, change: number, why: string}} Cause
 * @typedef {{name: string, causes: Cause[], warnings: Warning[], summary: string}} Comparison
 *     The one at index N compares the views 2N and 2N + 1.
 * @typedef {{path: string, troubles: Record<number, string>, texts: Record<number, string>}} Source
 *     Its troubles are by view, and its texts by line.
 * @typedef {{inclusive: number, self: number, calls: number}} Costs
 * @typedef {Costs & {view: number, fn: number, callee: number, place: number, within: number}} Row
 *     See rows.h.
 * @typedef {{count: number, dearest: number}} Losses
 * @typedef {{cells: number[], rows: Row[], lostFromSingle: Losses, lostFromSum: Losses}} Table
 * @typedef {"functions" | "calls" | "lines" | "frames"} TableName
 * @typedef {{version: string, holdsSource: boolean, partial: string,
 *     views: View[], comparisons: Comparison[], summary: string,
 *     functions: Fn[], files: Source[], tables: Record<TableName, Table>}} Data
 *     `functions` has null at the numbers that nothing refers to, such as 0.
 */

/** @type {Data} */
let data;

/** @type {Map<string, number[]>} The numbers of the functions that have a name. */
const functionsByName = new Map();

/** @template Key, Item @param {Map<Key, Item[]>} groups @param {Key} key @param {Item} item */
function addToGroup(groups, key, item) {
    const group = groups.get(key);
    if (group)
        group.push(item);
    else
        groups.set(key, [item]);
}

/** @param {string} packed */
async function unpack(packed) {
    const letters = atob(packed), bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    // TypeScript 4 does not know DecompressionStream.
    const inflate = new (Reflect.get(window, "DecompressionStream"))("deflate");
    data = await new Response(new Response(bytes).body?.pipeThrough(inflate)).json();
    for (const table of Object.values(data.tables)) {
        const cells = table.cells;
        table.rows = [];
        for (let i = 0; i < cells.length; i += 8)
            table.rows.push({
                inclusive: cells[i],
                self: cells[i + 1],
                calls: cells[i + 2],
                view: cells[i + 3],
                fn: cells[i + 4],
                callee: cells[i + 5],
                place: cells[i + 6],
                within: cells[i + 7],
            });
        table.cells = [];
    }
    data.functions.forEach((fn, number) => fn && addToGroup(functionsByName, fn.name, number));
}

/** @param {string} path */
function baseName(path) {
    return path.slice(path.lastIndexOf("/") + 1);
}

/** @template Item @param {Item[]} items @param {(item: Item) => number} valueOf */
function sumOf(items, valueOf) {
    return items.reduce((sum, item) => sum + valueOf(item), 0);
}
