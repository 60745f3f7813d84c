// The first screen: the causes of a change, the flame graph, the functions and the summary.

const MOST_CAUSES = 10;

/** @param {Cause} cause @returns {Content[]} */
function explain(cause) {
    if (!cause.callee)
        return [Math.abs(cause.selfChange) >= Math.abs(cause.change) / 2 ? "its own code" : "its calls"];
    const how = cause.oldCalls !== cause.newCalls ? `${count(cause.oldCalls)} \u2192 ${count(cause.newCalls)}`
        : cause.change > 0 ? "dearer" : "cheaper";
    return [`${how} calls of `, functionLink(cause.callee)];
}

function causesSection() {
    const causes = data.comparison.causes;
    /** @param {Cause[]} some */
    const table = some => make("div", {className: "scroll causes"},
        plainTable(["Change", "Share", "Function", "What changed"], ["", "", "name half", "name half"], some.map(cause => [
            signed(cause.change), signedShare(cause.change),
            [...cause.inlined ? [functionLink(cause.inlined), " in "] : [], ...functionLabel(cause.fn)], explain(cause)])));
    const rest = causes.slice(MOST_CAUSES);
    return section("Causes", causes.length ? table(causes.slice(0, MOST_CAUSES)) : span("faint", "No function changed."),
        rest.length ? make("details", {}, make("summary", {}, `${count(rest.length)} more`), table(rest)) : "");
}

function flameNotes() {
    const views = data.comparison ? data.views : chosenViews();
    const estimates = views.filter(view => view.isEstimate).length;
    if (!estimates)
        return [];
    return [span("badge", estimates < views.length ? "partly estimated" : "estimated"),
        span("faint", "Costs are shared out from the call graph. \u201crtldsig profile --stacks\u201d records true stacks.")];
}

function overviewPage() {
    const flame = new FlameGraph(), view = chosenView();
    const functions = sumsBy(data.tables.functions.rows, view, row => row.fn);
    const columns = [...costColumns("Self", "self"), ...costColumns("Inclusive", "inclusive"),
        ...costColumns("Calls", "calls"), nameColumn];
    const found = make("span", {id: "found", className: "faint"}), tableHolder = make("div", {});
    const listsInlined = make("input", {type: "checkbox", checked: Boolean(setting("all"))});
    const search = make("input", {id: "search", type: "search", placeholder: "Search functions  ( / )", value: setting("find")});
    search.setAttribute("aria-label", "Search functions");
    const showMatches = () => {
        const matches = searchMatches();
        flame.highlight(matches);
        found.textContent = search.value ? `${percent(matchingCost(matches))} match` : "";
        tableHolder.replaceChildren(sortedTable("sort", columns, functions.filter(sum =>
            search.value ? matches[sum.fn] : listsInlined.checked || !data.functions[sum.fn].isInlined), 25));
    };
    search.oninput = listsInlined.onchange = () => {
        history.replaceState(null, "", addressWith({find: search.value, all: listsInlined.checked ? "1" : ""}));
        showMatches();
    };
    showMatches();
    requestAnimationFrame(() => flame.scrollToZoom());

    const tools = make("div", {className: "bar"}, make("h2", {}, "Flame graph"), ...flameNotes(), span("wide"), found, search,
        make("button", {disabled: !flame.zoomed.parent, onclick: () => flame.zoom(null)}, "Zoom out"));
    const colours = data.comparison ? "Red grew and blue shrank; the widths are those of the chosen profile."
        : "Each object has a colour, and inlined functions are in italics.";
    const help = make("p", {className: "help"}, "Click or Enter zooms in, and then opens the function. Arrows move, and Esc zooms out. ", colours);
    const table = section("Functions", tableHolder);
    if (functions.some(sum => data.functions[sum.fn].isInlined))
        table.firstChild.appendChild(make("label", {className: "faint"}, listsInlined, " with inlined ones, whose costs are also in their holders"));
    const summary = (data.comparison || data.views[view] || data).summary;
    return [data.comparison ? causesSection() : "", make("section", {}, tools, flame.element, flame.detail, help),
        table, section("Summary", make("pre", {}, summary))];
}
