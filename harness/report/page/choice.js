// What the reader has chosen. It is all kept after the # of the address, so links and Back work.

/**
 * @typedef {{view: number, views: View[], total: number, unit: string, comparison?: Comparison, old: View, new: View}} Choice
 *     `views` are those whose costs are shown. `old` and `new` are the sides of the comparison, if there is one.
 * @typedef {Costs & {key: number, rows: Row[], old: Costs, new: Costs}} Sum
 *     The costs in the chosen views. In a comparison, `old` and `new` have those of each side.
 */

const WHOLE_RUN = -1;

/** @type {Choice} */
let chosen;

function settings() {
    return new URLSearchParams(location.hash.slice(1));
}

/** @param {string} key */
function setting(key) {
    return settings().get(key) ?? "";
}

/** @param {Record<string, string>} changes An empty value removes a setting. */
function addressWith(changes, base = settings()) {
    for (const [key, value] of Object.entries(changes))
        value ? base.set(key, value) : base.delete(key);
    return "#" + base;
}

/**
 * The address of another part of the page, for the same profile.
 * @param {Record<string, string>} part
 */
function addressOfPart(part) {
    return addressWith({view: setting("view"), ...part}, new URLSearchParams());
}

/** @param {number} number @param {Record<string, string>} more */
function addressOfFunction(number, more = {}) {
    const {name, object, file, isInlined} = data.functions[number];
    const isUnique = functionsByName.get(name)?.length === 1;
    return addressOfPart(
        {fn: name, ...isUnique ? {} : {object, file, inlined: isInlined ? "1" : ""}, ...more});
}

/**
 * For changes that Back should pass over, such as each letter of a search.
 * @param {Record<string, string>} changes
 */
function amendAddress(changes) {
    history.replaceState(null, "", addressWith(changes));
    document.body.dataset.shows = location.hash;
}

/** The function that the address names, or 0. If it gives only a name, the first of that name. */
function chosenFunction() {
    const numbers = functionsByName.get(setting("fn")) ?? [];
    return numbers.find(number => {
        const {object, file, isInlined} = data.functions[number];
        return object === setting("object") && file === setting("file") &&
            isInlined === Boolean(setting("inlined"));
    }) ??
        numbers[0] ?? 0;
}

function canAddViews() {
    return !data.comparisons.length && data.views.length > 1 &&
        data.views.every(view => view.unit === data.views[0].unit);
}

/**
 * The change of a comparison, as a fraction of its old total.
 * @param {number} index
 */
function growthOf(index) {
    const [before, after] = data.views.slice(2 * index);
    return (after.total - before.total) / Math.max(before.total, 1);
}

/** The whole run, or the new side of the comparison that grew most. */
function defaultView() {
    const growths = data.comparisons.map((_, index) => growthOf(index));
    return growths.length ? 2 * growths.indexOf(Math.max(...growths)) + 1 :
        canAddViews()     ? WHOLE_RUN :
                            0;
}

function readChoice() {
    const asked = Number(setting("view")) - 1, view = data.views[asked] ? asked : defaultView();
    const views = view === WHOLE_RUN ? data.views : [data.views[view]];
    chosen = {
        view,
        views,
        total: sumOf(views, one => one.total),
        unit: views[0].unit,
        comparison: data.comparisons[view >> 1],
        old: data.views[view & ~1],
        new: data.views[view | 1],
    };
}

/** @param {Row} row */
function isChosen(row) {
    return chosen.view === WHOLE_RUN || row.view === chosen.view;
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
 * @param {(row: Row) => number} keyOf
 */
function sumsBy(rows, keyOf) {
    /** @type {Map<number, Sum>} */
    const sums = new Map();
    const zero = () => ({inclusive: 0, self: 0, calls: 0}), unused = zero();
    for (const row of rows) {
        if (chosen.comparison ? row.view >> 1 !== chosen.view >> 1 : !isChosen(row)) continue;
        const key = keyOf(row);
        /** @type {Sum} */
        const sum = sums.get(key) ?? {
            inclusive: 0,
            self: 0,
            calls: 0,
            key,
            rows: [],
            old: chosen.comparison ? zero() : unused,
            new: chosen.comparison ? zero() : unused,
        };
        sums.set(key, sum);
        sum.rows.push(row);
        if (isChosen(row)) addCosts(sum, row);
        if (chosen.comparison) addCosts(row.view & 1 ? sum.new : sum.old, row);
    }
    return [...sums.values()].sort((a, b) => b.inclusive - a.inclusive);
}

/** By function's number: whether its name or its object's has the text that is searched for. */
function searchMatches() {
    const sought = setting("find").trim().toLowerCase();
    return data.functions.map(fn => Boolean(fn && sought) &&
                                  (fn.name.toLowerCase().includes(sought) ||
                                   baseName(fn.object).toLowerCase().includes(sought)));
}

/** The chosen views, or both sides of the comparison. */
function viewsInUse() {
    return chosen.comparison ? [chosen.old, chosen.new] : chosen.views;
}

/**
 * Each message once, after the first of the files that have it.
 * @param {(kind: string) => boolean} isWanted
 */
function warningMessages(isWanted) {
    const views = viewsInUse();
    /** @type {Map<string, View[]>} */
    const byMessage = new Map();
    for (const view of views)
        for (const {kind, message} of view.warnings)
            if (isWanted(kind)) addToGroup(byMessage, message, view);
    return [...byMessage].map(
        ([message, [first, ...others]]) => others.length + 1 === views.length ?
            message :
            `${first.path}${others.length ? ` and ${others.length} more` : ""}: ${message}`);
}

/**
 * What a table lacks for the chosen views.
 * @param {TableName} name
 */
function lossesOf(name) {
    return chosen.view === WHOLE_RUN ? data.tables[name].lostFromSum :
                                       data.tables[name].lostFromSingle;
}
