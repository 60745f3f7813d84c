// The first screen: the totals, the flame graph, and the dearest functions and lines.

/** @param {Sum[]} functions */
function runTiles(functions) {
    /** @type {Map<string, EventTotal>} */
    const events = new Map();
    for (const {name, total, unit} of chosen.views.flatMap(view => view.events))
        events.set(name + unit, {name, unit, total: (events.get(name + unit)?.total ?? 0) + total});
    const real = functions.filter(sum => !data.functions[sum.key].isInlined);
    const dearest = real.reduce((a, b) => b.self > a.self ? b : a, real[0]);
    return [
        tile("Total", count(chosen.total), chosen.unit),
        dearest ? tile("Dearest function", percent(dearest.self), functionLink(dearest.key)) : "",
        linkingTile(),
        ...[...events.values()].map(({name, total, unit}) => tile(name, count(total), unit))
    ];
}

/**
 * @param {string} title
 * @param {(view: View) => number} costOf
 * @param {string} part Where the links lead.
 * @param {number} shown
 */
function profilesSection(title, costOf, part, shown) {
    const profiles = data.views.map((view, index) => ({view, index, cost: costOf(view)}))
                         .filter(({cost}) => cost);
    /** @type {Column<typeof profiles[0]>[]} */
    const columns = [
        shareColumn("Cost %", ({cost}) => cost, profiles),
        countColumn("Cost", ({cost}) => cost),
        {
            title: "File",
            kind: "text faint",
            key: ({view}) => view.path,
            cell: ({view}) => dotted(baseName(view.path), view.scope)
        },
        {
            title: "Command",
            kind: "name",
            key: ({view}) => view.command,
            cell: ({view, index}) => make(
                "a", {className: "symbol", href: addressOfPart({view: String(index + 1), part})},
                view.command || view.path)
        },
    ];
    return section(title, [], sortedTable("profiles", columns, profiles, shown));
}

/**
 * An inlined function's lines are also among those of its holders.
 * @param {(fn: number) => boolean} isListed
 */
function linesTable(isListed) {
    const rows = data.tables.lines.rows.filter(
        row => row.self && !data.functions[row.fn].isInlined && isListed(row.fn));
    const lines = sumsBy(rows, lineKey), self = (/** @type {Sum} */ line) => line.self;
    const dearest = (/** @type {Sum} */ line) =>
        line.rows.reduce((a, b) => b.self > a.self ? b : a);
    const place = (/** @type {Sum} */ {rows: [row]}) =>
        `${baseName(data.files[row.within].path)}:${row.place}`;
    const text = (/** @type {Sum} */ {rows: [row]}) =>
        data.files[row.within].texts[row.place]?.trim() ?? "";
    return sortedTable(
        "lines",
        [
            shareColumn("Self %", self, lines),
            countColumn("Self", self),
            {
                title: "Line",
                kind: "text",
                key: place,
                cell: line =>
                    make("a", {href: addressOfFunction(dearest(line).fn, {line: place(line)})},
                         place(line))
            },
            {
                title: "In",
                kind: "name third",
                key: line => data.functions[dearest(line).fn].name,
                cell: line => functionLink(dearest(line).fn)
            },
            {title: "Source", kind: "name symbol", key: text, cell: text},
        ],
        lines, 8);
}

/** @param {boolean[]} matches */
function describeMatches(matches) {
    const cost = sumOf(outermostFrames(fn => matches[fn]).filter(isChosen), row => row.inclusive);
    return `${lossesOf("frames").count ? "At least " : ""}${percent(cost)} match`;
}

/** @param {HTMLInputElement} search */
function overviewPart(search) {
    const tree = wholeTree(), flame = new FlameGraph(tree, sumsBy(tree.rows, row => row.fn)[0]);
    const functions = sumsBy(data.tables.functions.rows, row => row.fn);
    const columns = [
        ...costColumns("Self", "self", functions),
        ...costColumns("Inclusive", "inclusive", functions), ...functionColumns()
    ];
    const found = make("span", {id: "found"}), functionsHolder = div(""), linesHolder = div("");
    const listsInlined =
        make("input", {id: "all", type: "checkbox", checked: Boolean(setting("all"))});
    const hasLines = !chosen.comparison && data.tables.lines.rows.some(isChosen);
    const showMatches = () => {
        const matches = searchMatches(), searches = Boolean(search.value.trim());
        const isListed = (/** @type {number} */ fn) =>
            searches ? matches[fn] : listsInlined.checked || !data.functions[fn].isInlined;
        flame.highlight(matches);
        found.textContent = searches ? describeMatches(matches) : "";
        functionsHolder.replaceChildren(
            sortedTable("functions", columns, functions.filter(sum => isListed(sum.key)), 15));
        linesHolder.replaceChildren(hasLines ? linesTable(isListed) : "");
    };
    search.oninput = listsInlined.onchange = () => {
        amendAddress({find: search.value, all: listsInlined.checked ? "1" : ""});
        showMatches();
    };
    showMatches();
    const inlinedChoice =
        make("label", {className: "aside"}, listsInlined, " List inlined functions too");
    const hasInlined = functions.some(sum => data.functions[sum.key].isInlined);
    return [
        div("tiles", ...chosen.comparison ? comparisonTiles() : runTiles(functions)),
        data.comparisons.length > 1 ? benchmarksSection() : "",
        chosen.view === WHOLE_RUN ?
            profilesSection("Processes and threads", view => view.total, "", 4) :
            "",
        chosen.comparison ? causesSection(chosen.comparison.causes) : "",
        flame.inSection("Flame graph", [found]),
        section("Functions", [span("wide"), hasInlined ? inlinedChoice : ""], functionsHolder),
        hasLines ? section("Lines", [], linesHolder) : ""
    ];
}

function summaryPart() {
    return [section("Summary", [span("aside", "as the terminal shows it")],
                    make("pre", {id: "summary"},
                         (chosen.comparison ?? data.views[chosen.view] ?? data).summary))];
}
