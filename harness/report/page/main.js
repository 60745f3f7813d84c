// The header and the footer, and which page the address asks for.

/** @param {View} view */
function viewName(view) {
    return [view.scope, baseName(view.path), view.command].filter(Boolean).join(" \u00b7 ").slice(0, 120);
}

function viewChooser() {
    const total = data.views.reduce((sum, view) => sum + view.total, 0);
    const choices = data.views.map((view, index) => ({view, index}));
    if (!data.comparison)
        choices.sort((a, b) => b.view.total - a.view.total);
    const options = choices.map(({view, index}) => {
        const lead = data.comparison ? ["Old: ", "New: "][index] : canAddViews() ? `${percent(view.total, total)} \u00b7 ` : "";
        return new Option(lead + viewName(view), String(index + 1), false, index === chosenView());
    });
    if (canAddViews())
        options.unshift(new Option(`The whole run: ${data.views.length} profiles`, ""));
    const chooser = make("select", {id: "view", onchange: () => location.hash = addressWith({view: chooser.value})}, ...options);
    chooser.setAttribute("aria-label", "Profile");
    return chooser;
}

function warnings() {
    const views = data.comparison ? data.views : chosenViews();
    /** @type {Map<string, View[]>} */
    const byMessage = new Map();
    for (const view of views)
        for (const message of view.partial ? [`Partial: ${view.partial}`, ...view.warnings] : view.warnings)
            byMessage.set(message, [...byMessage.get(message) || [], view]);
    const messages = [...byMessage].map(([message, where]) => views.length === 1 ? message
        : `${baseName(where[0].path)}${where.length > 1 ? ` and ${where.length - 1} more` : ""}: ${message}`);
    return make("div", {className: "warnings"}, ...[...data.comparison ? data.comparison.warnings : [], ...messages]
        .map(message => make("p", {className: "warning"}, message)));
}

function totals() {
    const [first] = chosenViews(), [before, after] = data.views;
    if (data.comparison)
        return [`From ${count(before.total)} to ${count(after.total)} ${first.unit}: `,
            signed(after.total - before.total), " ", signedShare(after.total - before.total)];
    return [`${count(chosenTotal())} ${first.unit}`, span("faint", chosenView() === ALL ? ""
        : ` \u00b7 ${[first.scope, first.path].filter(Boolean).join(" \u00b7 ")}`)];
}

function filesWithText() {
    return data.files.filter(file => Object.keys(file.texts).length);
}

function pageTitle() {
    const [first] = chosenViews();
    return first.command || first.path;
}

function pageHeader() {
    return [make("h1", {}, make("a", {href: "#"}, pageTitle())),
        make("div", {className: "bar"}, make("p", {id: "totals", className: "wide"}, ...totals()),
            filesWithText().length ? span("badge", "holds source code") : "", data.views.length > 1 ? viewChooser() : ""),
        warnings()];
}

function pageFooter() {
    const paths = filesWithText().map(file => file.path).sort();
    const source = !paths.length ? make("p", {}, `This page holds no source code${data.holdsSource ? "" : ", as --no-source asked"}.`)
        : make("details", {}, make("summary", {}, `This page holds source code from ${counted(paths.length, "file")}. --no-source leaves it out.`),
            make("pre", {}, paths.join("\n")));
    const nouns = {functions: "functions", calls: "pairs of caller and callee", lines: "source lines", frames: "frames of the flame graph"};
    const omissions = Object.entries(nouns).map(([key, noun]) => ({noun, table: data.tables[/** @type {keyof nouns} */ (key)]}))
        .filter(({table}) => table.dropped)
        .map(({noun, table}) => `${count(table.dropped)} ${noun} that cost at most ${count(table.dearestDropped)} each`);
    return [source, omissions.length ? make("p", {id: "omissions"},
        `Left out to keep the page small: ${omissions.join("; ")}. Their costs still count in their callers and in the total.`) : "",
    make("p", {}, "Written by rtldsig.")];
}

/** @type {Map<string, number>} How far down the overview ("") and each function were scrolled. */
const scrollPositions = new Map();
let shownName = "";

function show() {
    const name = setting("fn"), focused = document.activeElement.id;
    scrollPositions.set(shownName, scrollY);
    document.title = [name, pageTitle(), "rtldsig"].filter(Boolean).join(" \u00b7 ");
    document.querySelector("header").replaceChildren(...pageHeader());
    document.querySelector("main").replaceChildren(...name ? functionPage() : overviewPage());
    const isSamePage = name === shownName;
    const focus = document.getElementById((isSamePage && focused) || (name ? "name" : "flame"));
    if (focus && (focused || !isSamePage))
        focus.focus({preventScroll: true});
    scrollTo(0, scrollPositions.get(name) || 0);
    shownName = name;
    document.body.dataset.shows = location.hash;
}

/** @param {KeyboardEvent} event */
function jumpToSearch(event) {
    const search = document.getElementById("search");
    if (event.key === "/" && search && event.target !== search) {
        event.preventDefault();
        search.focus();
    }
}

async function start() {
    await unpack(document.getElementById("data").textContent);
    history.scrollRestoration = "manual";
    addEventListener("hashchange", show);
    addEventListener("keydown", jumpToSearch);
    document.querySelector("footer").append(...pageFooter());
    show();
}

start().catch(error => document.querySelector("main").append(
    make("p", {className: "warning"}, `The profile cannot be shown. The file may be cut short, or the browser older than 2023. (${error})`)));
