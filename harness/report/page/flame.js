// The flame graph. It grows downward, and frames of different processes merge if their paths agree.

/**
 * @typedef {{sum: Sum, parent: ?Frame, depth: number, children?: Frame[]}} Frame
 *     The root's `sum.fn` is 0.
 */

const FRAME_HEIGHT = 20, NARROWEST_FRAME = 0.002, NARROWEST_LABEL = 0.018;

/** @type {Map<number, Row[]>} The rows of frames, by their parent's number. */
const rowsByParent = new Map();

function rootFrame() {
    if (!rowsByParent.size)
        for (const row of data.tables.frames.rows)
            (rowsByParent.get(row.within) || rowsByParent.set(row.within, []).get(row.within)).push(row);
    const rows = data.views.map((view, index) =>
        ({inclusive: view.total, self: 0, calls: 0, view: index, fn: 0, callee: 0, place: 0, within: 0}));
    return {sum: sumsBy(rows, chosenView(), () => 0)[0], parent: null, depth: 0};
}

/** @param {Frame} frame @param {number} view */
function childrenOf(frame, view) {
    if (!frame.children) {
        const places = frame.parent ? frame.sum.rows.map(row => row.place) : [0];
        frame.children = sumsBy(places.flatMap(place => rowsByParent.get(place) || []), view, row => row.fn)
            .filter(sum => sum.inclusive).map(sum => ({sum, parent: frame, depth: frame.depth + 1}));
    }
    return frame.children;
}

/** The frames from the root down to this one. @param {Frame} frame */
function pathTo(frame) {
    const path = [];
    for (let at = frame; at; at = at.parent)
        path.push(at);
    return path.reverse();
}

/** The cost under matching frames, with nested ones counted once. @param {boolean[]} matches */
function matchingCost(matches) {
    const view = chosenView(), covered = new Set();
    let cost = 0;
    for (const row of data.tables.frames.rows) {
        const isCovered = covered.has(row.within);
        if (isCovered || matches[row.fn])
            covered.add(row.place);
        if (!isCovered && matches[row.fn] && (view === ALL || row.view === view))
            cost += row.inclusive;
    }
    return cost;
}

/** @param {string} text */
function hashOf(text) {
    return [...text].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 7);
}

/** Each object has a hue, the dearest ones warm. A function's name shifts it a little. */
function huesByObject() {
    /** @type {Map<string, number>} */
    const costs = new Map();
    for (const row of data.tables.functions.rows) {
        const object = data.functions[row.fn].object;
        costs.set(object, (costs.get(object) || 0) + row.self);
    }
    const hues = [28, 200, 130, 52, 350, 170, 230, 85];
    return new Map([...costs].sort((a, b) => b[1] - a[1]).map(([object], i) => [object, hues[i % hues.length]]));
}

/** @param {HTMLElement} box @param {Sum} sum @param {Map<string, number>} hues */
function colourFrame(box, sum, hues) {
    const fn = data.functions[sum.fn];
    if (data.comparison) {
        const growth = (sum.new.inclusive - sum.old.inclusive) / Math.max(sum.new.inclusive, sum.old.inclusive, 1);
        box.classList.add("changed");
        box.style.setProperty("--tint", `rgba(var(${growth > 0 ? "--heat" : "--cold"}), ${Math.sqrt(Math.abs(growth)) * 0.85})`);
    } else if (fn) {
        box.style.setProperty("--hue", String((hues.get(fn.object) || 0) + hashOf(fn.label) % 17 - 8));
    } else {
        box.classList.add("root");
    }
}

/** @param {Frame} frame @returns {Content[]} */
function describeFrame({sum}) {
    const facts = [percent(sum.inclusive), `${count(sum.inclusive)} ${chosenViews()[0].unit}`];
    if (sum.fn)
        facts.push(`self ${percent(sum.self)}`);
    if (sum.calls)
        facts.push(counted(sum.calls, "call"));
    return [...data.comparison ? [signed(sum.new.inclusive - sum.old.inclusive), " \u00b7 "] : [],
        facts.join(" \u00b7 ") + " \u00b7 ", ...sum.fn ? functionLabel(sum.fn) : ["all"]];
}

class FlameGraph {
    constructor() {
        this.view = chosenView();
        /** @type {Frame} */
        this.zoomed = rootFrame();
        for (const fn of setting("zoom").split("."))
            this.zoomed = childrenOf(this.zoomed, this.view).find(child => child.sum.fn === Number(fn)) || this.zoomed;
        this.current = this.zoomed;
        /** @type {Map<Frame, HTMLElement>} */
        this.boxes = new Map();
        this.detail = make("p", {className: "detail"}, ...describeFrame(this.current));
        this.detail.setAttribute("aria-live", "polite");
        this.element = make("div", {
            id: "flame", tabIndex: 0,
            onkeydown: event => this.press(event),
            onmouseleave: () => this.detail.replaceChildren(...describeFrame(this.current)),
        }, this.draw());
        this.element.setAttribute("role", "application");
        this.element.setAttribute("aria-label", "Flame graph");
        this.boxes.get(this.current).classList.add("current");
    }

    draw() {
        const canvas = make("div", {}), hues = huesByObject(), whole = this.zoomed.sum.inclusive || 1;
        const waiting = pathTo(this.zoomed).map(frame => ({frame, left: 0, width: 1}));
        let deepest = 0;
        for (const {frame, left, width} of waiting) {
            const fn = data.functions[frame.sum.fn], isAbove = frame.depth < this.zoomed.depth;
            const box = make("div", {
                className: `frame${fn && fn.isInlined ? " inlined" : ""}${isAbove ? " above" : ""}`,
                title: fn ? fn.label : "",
                onclick: () => frame === this.zoomed ? this.open(frame) : this.zoom(frame),
                onmousemove: () => this.detail.replaceChildren(...describeFrame(frame)),
            }, width < NARROWEST_LABEL ? "" : fn ? fn.label : "all");
            box.style.cssText = `left:${100 * left}%;width:${100 * width}%;top:${frame.depth * FRAME_HEIGHT}px`;
            colourFrame(box, frame.sum, hues);
            canvas.append(box);
            this.boxes.set(frame, box);
            deepest = Math.max(deepest, frame.depth);
            let next = left;
            for (const child of isAbove ? [] : childrenOf(frame, this.view)) {
                const share = child.sum.inclusive / whole;
                if (share >= NARROWEST_FRAME)
                    waiting.push({frame: child, left: next, width: share});
                next += share;
            }
        }
        canvas.style.height = `${(deepest + 1) * FRAME_HEIGHT}px`;
        return canvas;
    }

    /** Once it is in the document: a deep zoom leaves room for only a few of the frames above. */
    scrollToZoom() {
        this.element.scrollTop = Math.max(0, this.zoomed.depth - 6) * FRAME_HEIGHT;
    }

    /** @param {boolean[]} matches */
    highlight(matches) {
        for (const [frame, box] of this.boxes)
            box.classList.toggle("match", Boolean(matches[frame.sum.fn]));
    }

    /** @param {?Frame} frame Null for the root. */
    zoom(frame) {
        location.hash = addressWith({zoom: pathTo(frame).slice(1).map(step => step.sum.fn).join(".")});
    }

    /** @param {Frame} frame */
    open(frame) {
        location.hash = addressOf(frame.sum.fn);
    }

    /** @param {Frame | undefined} frame */
    select(frame) {
        if (!this.boxes.has(frame))
            return;
        this.boxes.get(this.current).classList.remove("current");
        this.current = frame;
        this.boxes.get(frame).classList.add("current");
        this.boxes.get(frame).scrollIntoView({block: "nearest"});
        this.detail.replaceChildren(...describeFrame(frame));
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const frame = this.current, level = [...this.boxes.keys()].filter(other => other.depth === frame.depth);
        /** @type {Record<string, () => void>} */
        const actions = {
            ArrowUp: () => this.select(frame.parent),
            ArrowDown: () => this.select(childrenOf(frame, this.view).find(child => this.boxes.has(child))),
            ArrowLeft: () => this.select(level[level.indexOf(frame) - 1]),
            ArrowRight: () => this.select(level[level.indexOf(frame) + 1]),
            Enter: () => frame === this.zoomed ? this.open(frame) : this.zoom(frame),
            Escape: () => this.zoom(null),
        };
        if (actions[event.key] && !event.altKey && !event.ctrlKey && !event.metaKey) {
            event.preventDefault();
            actions[event.key]();
        }
    }
}
