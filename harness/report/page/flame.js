// The flame graph. It grows downward.

const FRAME_HEIGHT = 21, NARROWEST_FRAME = 0.002, LETTER_WIDTH = 6.6, FEWEST_LETTERS = 4,
      FRAMES_ABOVE_FORK = 5;
// Those of C++ and Rust, and of Go's packages and methods.
const NAME_SEPARATORS = /::(?=[\w~])|\/(?=\w)|\.(?=[A-Z(])|\)\.|^runtime\./g;
const MOST_LEVELS = 500;
const WARNINGS_ON_STACKS = ["stack-limit", "estimated-inlining"];

/** @param {Frame} frame @returns {Content[]} */
function describeFrame({sum}) {
    const change = sum.new.inclusive - sum.old.inclusive;
    return [
        make("b", {}, percent(sum.inclusive)), " ",
        ...chosen.comparison ?
            [signed(change), " (", signedShare(change, sum.old.inclusive), ") \u00b7 "] :
            [],
        dotted(`${count(sum.inclusive)} ${chosen.unit}`,
               sum.self ? `self ${percent(sum.self)}` : "",
               sum.calls ? counted(sum.calls, "call") : ""),
        " \u00b7 ", ...sum.key ? functionLabel(sum.key) : ["all"]
    ];
}

/**
 * As many of the name's last parts as there is room for, since those tell it from others.
 * @param {string} name
 * @param {number} pixels
 */
function fittingName(name, pixels) {
    const room = pixels / LETTER_WIDTH;
    const tails = [...name.matchAll(NAME_SEPARATORS)].map(
        found => name.slice((found.index ?? 0) + found[0].length));
    // Rust's "<Type as Trait>::f" is not cut within its brackets.
    const choices = [name, ...tails.filter(tail => !/^[^<]*>::/.test(tail))];
    return room < FEWEST_LETTERS ?
        "" :
        choices.find(choice => choice.length <= room) ?? choices[choices.length - 1];
}

class FlameGraph {
    /** @param {Tree} tree @param {Sum} root The sum of the tree's rows. */
    constructor(tree, root) {
        this.tree = tree;
        this.pixels = byId("main").clientWidth;
        /** @type {Frame} */
        this.zoomed = {sum: root, depth: 0};
        for (const fn of setting("zoom").split("."))
            this.zoomed =
                childrenOf(tree, this.zoomed).find(child => child.sum.key === Number(fn)) ??
                this.zoomed;
        this.current = this.zoomed;
        /** @type {Map<Frame, HTMLElement>} */
        this.boxes = new Map();
        this.detail = withAttribute(make("p", {id: "detail"}), "aria-live", "polite");
        this.element = make(
            "div", {id: "flame", tabIndex: 0, onkeydown: event => this.press(event)}, this.draw());
        this.element.setAttribute("role", "application");
        this.element.setAttribute("aria-label", "Flame graph");
        this.boxes.get(this.current)?.classList.add("current");
        this.describe(this.current);
        requestAnimationFrame(() => this.element.scrollTop =
                                  (this.firstFork().depth - FRAMES_ABOVE_FORK) * FRAME_HEIGHT);
    }

    /** @param {Frame} frame */
    drawsUnder(frame) {
        return frame.depth >= this.zoomed.depth && frame.depth < this.zoomed.depth + MOST_LEVELS;
    }

    /** The frames above this one have nearly all the cost, so they tell little. */
    firstFork() {
        let fork = this.zoomed;
        while (this.drawsUnder(fork) &&
               childrenOf(this.tree, fork)[0]?.sum.inclusive > 0.9 * this.zoomed.sum.inclusive)
            fork = childrenOf(this.tree, fork)[0];
        return fork;
    }

    /** @param {string} title @param {Content[]} tools */
    inSection(title, tools) {
        const views = viewsInUse();
        const estimates = views.filter(view => view.isEstimate).length;
        const estimated = [
            span("badge", estimates < views.length ? "partly estimated" : "estimated"),
            span("aside", "from the call graph; profile --stacks records true stacks")
        ];
        const notes = warningMessages(kind => WARNINGS_ON_STACKS.includes(kind))
                          .map(message => make("p", {}, `Note: ${message}.`));
        if ([...this.boxes.keys()].pop()?.depth === this.zoomed.depth + MOST_LEVELS)
            notes.push(
                make("p", {},
                     `Note: ${MOST_LEVELS} levels are drawn at a time. Zoom in for deeper ones.`));
        const zoomOut =
            make("button", {disabled: !this.zoomed.parent, onclick: () => this.zoom(undefined)},
                 "Zoom out");
        return section(
            title, [...estimates ? estimated : [], span("wide"), ...tools, zoomOut], this.element,
            this.detail,
            div("bar legend", ...flameLegend(), make("i", {}, "inlined"), span("wide"),
                "Click or Enter zooms in, then opens \u00b7 arrows move \u00b7 Esc zooms out"),
            div("warnings aside", ...notes));
    }

    draw() {
        const canvas = div(""), whole = this.zoomed.sum.inclusive || 1;
        const waiting = pathTo(this.zoomed).map(frame => ({frame, left: 0, width: 1}));
        for (const {frame, left, width} of waiting) {
            canvas.append(this.drawFrame(frame, left, width));
            let next = left;
            for (const child of !this.drawsUnder(frame) ? [] : childrenOf(this.tree, frame)) {
                const share = child.sum.inclusive / whole;
                if (share >= NARROWEST_FRAME)
                    waiting.push({frame: child, left: next, width: share});
                next += share;
            }
        }
        canvas.style.height = `${(waiting[waiting.length - 1].frame.depth + 1) * FRAME_HEIGHT}px`;
        return canvas;
    }

    /** @param {Frame} frame @param {number} left @param {number} width */
    drawFrame(frame, left, width) {
        const fn = data.functions[frame.sum.key], label = fn?.label ?? "all";
        const box = make("div", {
            className: "frame",
            title: label,
            onclick: () => this.enter(frame),
            onmouseenter: () => this.describe(frame),
        },
                         fittingName(fn?.brief ?? label, width * this.pixels));
        box.classList.toggle("inlined", Boolean(fn?.isInlined));
        box.classList.toggle("above", frame.depth < this.zoomed.depth);
        box.style.cssText =
            `left:${100 * left}%;width:${100 * width}%;top:${frame.depth * FRAME_HEIGHT}px`;
        colourFrame(box, frame.sum);
        this.boxes.set(frame, box);
        return box;
    }

    /** @param {Frame} frame */
    describe(frame) {
        this.detail.replaceChildren(...describeFrame(frame));
    }

    /** @param {boolean[]} matches */
    highlight(matches) {
        for (const [frame, box] of this.boxes)
            box.classList.toggle("match", Boolean(matches[frame.sum.key]));
    }

    /** @param {Frame | undefined} frame */
    zoom(frame) {
        location.hash =
            addressWith({zoom: pathTo(frame).slice(1).map(step => step.sum.key).join(".")});
    }

    /** @param {Frame} frame */
    enter(frame) {
        if (frame !== this.zoomed)
            this.zoom(frame);
        else if (frame.sum.key)
            location.hash = addressOfFunction(frame.sum.key);
    }

    /** @param {Frame | undefined} frame */
    select(frame) {
        const box = frame && this.boxes.get(frame);
        if (!frame || !box) return;
        this.boxes.get(this.current)?.classList.remove("current");
        this.current = frame;
        box.classList.add("current");
        box.scrollIntoView({block: "nearest"});
        this.describe(frame);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const frame = this.current,
              level = [...this.boxes.keys()].filter(other => other.depth === frame.depth);
        /** @type {Record<string, () => void>} */
        const actions = {
            ArrowUp: () => this.select(frame.parent),
            ArrowDown: () =>
                this.select(childrenOf(this.tree, frame).find(child => this.boxes.has(child))),
            ArrowLeft: () => this.select(level[level.indexOf(frame) - 1]),
            ArrowRight: () => this.select(level[level.indexOf(frame) + 1]),
            Enter: () => this.enter(frame),
            Escape: () => this.zoom(undefined),
        };
        if (event.key in actions && !event.altKey && !event.ctrlKey && !event.metaKey) {
            event.preventDefault();
            actions[event.key]();
        }
    }
}
