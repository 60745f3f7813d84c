// Draws the part of the page that the address asks for.

const tabs = span("tabs");
const search = withAttribute(
    make("input", {id: "search", type: "search", placeholder: "Search functions ( / )"}),
    "aria-label", "Search functions");

/** @type {Map<string, number>} How far down each part was scrolled when the reader left it. */
const scrollPositions = new Map();
let shownPart = "";

/** @returns {{id: string, title: string, draw: () => Content[]}[]} */
function parts() {
    return [
        {id: "", title: "Overview", draw: () => overviewPart(search)},
        ...hasStartup() ? [{id: "startup", title: "Start-up", draw: startupPart}] : [],
        {id: "summary", title: "Summary", draw: summaryPart}
    ];
}

function show() {
    const focused = document.activeElement?.id, name = setting("fn");
    scrollPositions.set(shownPart, scrollY);
    readChoice();
    const all = parts(),
          part = name ? undefined : all.find(({id}) => id === setting("part")) ?? all[0];
    document.title = dotted(name, pageTitle(), "rtldsig");
    search.value = setting("find");
    search.oninput = () => {
        history.pushState(null, "", addressOfPart({find: search.value}));
        show();
    };
    tabs.replaceChildren(
        ...all.map(one => tab(one.title, addressOfPart({part: one.id}), one === part)));
    byId("header").replaceChildren(...pageHeader());
    byId("main").replaceChildren(...part ? part.draw() : functionPart());
    byId("footer").replaceChildren(...pageFooter());

    const identity = part?.id ?? `${chosenFunction()} ${setting("line")}`;
    const keepsFocus = identity === shownPart || focused === search.id;
    if (focused || !keepsFocus)
        (keepsFocus && focused && document.getElementById(focused) ||
         document.getElementById(name ? "name" : "flame"))
            ?.focus({preventScroll: true});
    scrollTo(0, scrollPositions.get(identity) ?? 0);
    if (!scrollPositions.has(identity))
        document.querySelector(".linked")?.scrollIntoView({block: "center"});
    shownPart = identity;
    document.body.dataset.shows = location.hash;
}

/**
 * "/" goes to the search, and Enter there opens the first function found.
 * @param {KeyboardEvent} event
 */
function searchByKeys(event) {
    const first = document.querySelector("#functions a");
    if (event.target === search && event.key === "Enter" && first instanceof HTMLAnchorElement) {
        first.focus({preventScroll: true});
        first.click();
    } else if (event.target !== search && event.key === "/") {
        search.focus();
        search.select();
    } else {
        return;
    }
    event.preventDefault();
}

async function start() {
    await unpack(byId("data").textContent ?? "");
    history.scrollRestoration = "manual";
    addEventListener("hashchange", show);
    addEventListener("keydown", searchByKeys);
    byId("nav").append(tabs, search);
    show();
}

start().catch(
    error => byId("main").replaceChildren(warning(
        `The profile cannot be shown. The file may be damaged, or the browser older than 2023. (${
            error})`)));
