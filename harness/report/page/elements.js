// Numbers, links and boxes. Text enters the document only as text nodes, never as markup.

/** @typedef {Node | string} Content */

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

/** @param {string} className @param {Content[]} children */
function div(className, ...children) {
    return make("div", {className}, ...children);
}

/** @template {Element} Kind @param {Kind} element @param {string} name @param {string} value */
function withAttribute(element, name, value) {
    element.setAttribute(name, value);
    return element;
}

/** @param {string} id One of page.html's. */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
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
function percent(cost, total = chosen.total) {
    const share = total ? 100 * cost / total : 0;
    return share > 0 && share < 0.005 ? "<0.01%" : share.toFixed(2) + "%";
}

/**
 * The share of the total, over a bar that is full at `most`.
 * @param {number} cost
 * @param {number} most
 */
function shareBar(cost, most, total = chosen.total) {
    const bar = span("share", cost ? percent(cost, total) : "");
    bar.style.setProperty("--filled", `${most ? Math.min(100, 100 * cost / most) : 0}%`);
    return bar;
}

/** @param {number} change @param {(size: number) => string} format */
function signed(change, format = count) {
    return change ? span(change > 0 ? "worse" : "better",
                         (change > 0 ? "+" : "\u2212") + format(Math.abs(change))) :
                    span("faint", "0");
}

/** @param {number} change @param {number} total */
function signedShare(change, total) {
    return total || !change ? signed(change, size => percent(size, total)) : span("worse", "new");
}

/** @param {string[]} parts */
function dotted(...parts) {
    return parts.filter(Boolean).join(" \u00b7 ");
}

/** @param {number} number @param {Record<string, string>} more */
function functionLink(number, more = {}) {
    const fn = data.functions[number];
    return make("a", {className: "symbol", href: addressOfFunction(number, more), title: fn.name},
                fn.label);
}

/** @param {number} number */
function functionLabel(number) {
    const fn = data.functions[number], object = baseName(fn.object);
    const tellsMore = object !== "???" && !fn.name.startsWith(object + "+");
    return [
        functionLink(number),
        span("aside", fn.isInlined ? " inlined in" : "", tellsMore ? ` ${object}` : "")
    ];
}

/** @param {string} title @param {Content[]} tools @param {Content[]} contents */
function section(title, tools, ...contents) {
    return make("section", {}, div("bar", make("h2", {}, title), ...tools), ...contents);
}

/**
 * A figure, with what it is above it.
 * @param {string} title
 * @param {Content} figure
 * @param {Content[]} below
 */
function tile(title, figure, ...below) {
    return div("tile", div("faint", title), div("figure", figure, span("aside", " ", ...below)));
}

/** @param {string} message */
function warning(message) {
    return make("p", {className: "warning"}, message);
}

/**
 * A link that shows whether it is the one in force.
 * @param {string} title
 * @param {string} href
 * @param {boolean} isCurrent
 */
function tab(title, href, isCurrent) {
    return withAttribute(make("a", {href}, title), "aria-current", String(isCurrent));
}

/**
 * Buttons of which one is pressed.
 * @param {string} key
 * @param {[title: string, value: string][]} choices
 * @param {string} current
 */
function toggle(key, choices, current) {
    return span("toggle",
                ...choices.map(([title, value]) => withAttribute(
                                   make("button", {
                                       id: `${key}-${value}`,
                                       onclick: () => location.hash = addressWith({[key]: value})
                                   },
                                        title),
                                   "aria-pressed", String(value === current))));
}
