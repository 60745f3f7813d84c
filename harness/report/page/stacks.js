// The trees that flame graphs draw. Frames of different profiles merge if their paths agree.

/**
 * @typedef {{sum: Sum, parent?: Frame, depth: number, children?: Frame[]}} Frame
 *     Its sum's key is its function, or 0 for the whole run.
 * @typedef {{rows: Row[], next: (rows: Row[]) => Row[]}} Tree
 *     The rows of its root, and the way from some rows to those one level further.
 */

/** @type {Map<number, Row[]>} */
const framesByParent = new Map();
/** @type {Map<number, Row>} */
const framesByNumber = new Map();

/** @param {Row[]} rows */
function calleeFrames(rows) {
    if (!framesByParent.size)
        for (const frame of data.tables.frames.rows)
            addToGroup(framesByParent, frame.within, frame);
    return [...new Set(rows.map(row => row.place))].flatMap(place =>
                                                                framesByParent.get(place) ?? []);
}

/**
 * The caller of each row, with only the cost that it brought to that row.
 * @param {Row[]} rows
 */
function callerFrames(rows) {
    if (!framesByNumber.size)
        for (const frame of data.tables.frames.rows) framesByNumber.set(frame.place, frame);
    return rows.flatMap(({within, view, inclusive}) => {
        const caller = framesByNumber.get(within);
        return caller ? [{...caller, view, inclusive, self: 0, calls: 0}] : [];
    });
}

/**
 * The frames of matching functions, without those under another such frame.
 * @param {(fn: number) => boolean} matches
 */
function outermostFrames(matches) {
    const covered = new Set();
    return data.tables.frames.rows.filter(row => {
        const isCovered = covered.has(row.within);
        if (isCovered || matches(row.fn)) covered.add(row.place);
        return !isCovered && matches(row.fn);
    });
}

/** @returns {Tree} */
function wholeTree() {
    const rows = data.views.map(
        ({total}, view) =>
            ({inclusive: total, self: 0, calls: 0, view, fn: 0, callee: 0, place: 0, within: 0}));
    return {rows, next: calleeFrames};
}

/**
 * All the stacks that pass through one function.
 * @param {number} number
 * @param {boolean} towardsCallers
 * @returns {Tree}
 */
function functionTree(number, towardsCallers) {
    return {
        rows: outermostFrames(fn => fn === number),
        next: towardsCallers ? callerFrames : calleeFrames
    };
}

/** @param {Tree} tree @param {Frame} frame @returns {Frame[]} */
function childrenOf(tree, frame) {
    return frame.children ??= sumsBy(tree.next(frame.sum.rows), row => row.fn)
                                  .filter(sum => sum.inclusive)
                                  .map(sum => ({sum, parent: frame, depth: frame.depth + 1}));
}

/**
 * The frames from the root to this one.
 * @param {Frame | undefined} frame
 */
function pathTo(frame) {
    const path = [];
    for (let at = frame; at; at = at.parent) path.push(at);
    return path.reverse();
}
