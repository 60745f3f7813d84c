// The colours of frames: by object, or in a comparison by change.

const OBJECT_HUES = [65, 245, 150, 15, 105, 195, 340];

/** @type {Map<string, number> | undefined} */
let objectHues;

/**
 * The objects with their costs, the dearest first.
 * @param {Row[]} rows
 * @param {(row: Row) => number} costOf
 */
function objectCosts(rows, costOf) {
    /** @type {Map<string, number>} */
    const costs = new Map();
    for (const row of rows) {
        const object = data.functions[row.fn].object;
        costs.set(object, (costs.get(object) ?? 0) + costOf(row));
    }
    return [...costs].sort((a, b) => b[1] - a[1]);
}

/** The objects that cover most of the graph have a hue each, and the others stay grey. */
function huesOfObjects() {
    return objectHues ??= new Map(objectCosts(data.tables.frames.rows, row => row.inclusive)
                                      .slice(0, OBJECT_HUES.length)
                                      .map(([name], i) => [name, OBJECT_HUES[i]]));
}

/** @param {HTMLElement} box @param {string} object */
function colourByObject(box, object, shift = 0) {
    const hue = huesOfObjects().get(object);
    if (hue) box.style.setProperty("--fill", `oklch(var(--frame-shade) ${hue + shift})`);
    return box;
}

/**
 * @param {HTMLElement} box
 * @param {number} growth From -1 for what is gone to 1 for what is new.
 */
function colourByChange(box, growth) {
    const strength = Math.round(100 * Math.sqrt(Math.abs(growth)));
    box.style.setProperty("--fill",
                          `color-mix(in oklab, var(${growth > 0 ? "--grew" : "--shrank"}) ${
                              strength}%, var(--neutral))`);
    return box;
}

/** @param {HTMLElement} box @param {Sum} sum */
function colourFrame(box, sum) {
    if (chosen.comparison) {
        colourByChange(box,
                       (sum.new.inclusive - sum.old.inclusive) /
                           Math.max(sum.new.inclusive, sum.old.inclusive, 1));
    } else if (sum.key) {
        // A small shift of the hue tells neighbours apart.
        colourByObject(box, data.functions[sum.key].object, sum.key * 7 % 25 - 12);
    }
}

function flameLegend() {
    if (chosen.comparison)
        return Object.entries({gone: -1, halved: -0.5, same: 0, doubled: 0.5, new: 1})
            .map(([title, growth]) => span("", colourByChange(span("swatch"), growth), title));
    return objectCosts(data.tables.functions.rows.filter(isChosen),
                       row => data.functions[row.fn].isInlined ? 0 : row.self)
        .filter(([object, cost]) => cost >= chosen.total / 1000 && huesOfObjects().has(object))
        .map(([object, cost]) => span("", colourByObject(span("swatch"), object),
                                      `${baseName(object)} ${percent(cost)}`));
}
