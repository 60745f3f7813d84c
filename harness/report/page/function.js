// One function: its callers, its callees and its source.

const CONTEXT_LINES = 4; // as in sources.c

/** @param {Sum} line */
function dearestCall(line, view = chosenView()) {
    const calls = sumsBy(line.rows.filter(row => row.callee), view, row => row.callee)[0];
    return calls && calls.calls ? span("call", `\u2192 ${count(calls.calls)} \u00d7 `, functionLink(calls.fn)) : "";
}

/** @param {Source} file @param {Row[]} rows */
function sourceListing(file, rows) {
    const lines = sumsBy(rows, chosenView(), row => row.place);
    const byNumber = new Map(lines.map(line => [line.fn, line])), shown = new Set(byNumber.keys());
    for (const line of byNumber.keys())
        for (let near = line - CONTEXT_LINES; near <= line + CONTEXT_LINES; near++)
            if (near in file.texts)
                shown.add(near);
    const numbers = [...shown].sort((a, b) => a - b), total = chosenTotal();
    const table = plainTable(["Inclusive %", "Inclusive", "Self", "Line", ""], ["", "", "", "faint", "code"],
        numbers.map(number => {
            const line = byNumber.get(number), text = file.texts[number] || "";
            return line ? [shareBar(line.inclusive, total), count(line.inclusive), line.self ? count(line.self) : "",
                String(number), [text, dearestCall(line)]] : ["", "", "", String(number), span("faint", text)];
        }));
    table.className = "source";
    const tableRows = [...table.tBodies[0].rows], hasText = numbers.some(number => number in file.texts);
    numbers.forEach((number, i) => {
        tableRows[i].classList.toggle("gap", hasText && i > 0 && number > numbers[i - 1] + 1);
        tableRows[i].classList.toggle("hottest", number === lines[0].fn);
    });
    const trouble = rows.map(row => file.troubles[row.view]).find(Boolean);
    const toHottest = make("button", {onclick: () => table.querySelector(".hottest").scrollIntoView({block: "center"})},
        `Go to the dearest line, ${lines[0].fn}`);
    return make("div", {}, make("h3", {}, file.path, " ", numbers.length > 30 ? toHottest : ""),
        trouble ? make("p", {className: "warning"}, `This file ${trouble}.`) : "",
        make("div", {className: "scroll"}, table));
}

/** @param {number} number */
function sourceSection(number) {
    const view = chosenView(), fn = data.functions[number];
    const rows = data.tables.lines.rows.filter(row => row.fn === number && (view === ALL || row.view === view));
    const files = sumsBy(rows, view, row => row.within);
    const isOwn = (/** @type {Sum} */ file) => Number(data.files[file.fn].path === fn.file);
    files.sort((a, b) => isOwn(b) - isOwn(a));
    const whyNone = fn.isInlined ? "Only the dearest inlined functions have their lines and callees here. See the functions that hold this one."
        : data.tables.lines.dropped ? "It has no line numbers, or its lines were too cheap to keep."
            : "The profile has no line numbers for it.";
    return section("Source", files.length ? "" : span("faint", whyNone),
        ...files.map(file => sourceListing(data.files[file.fn], file.rows)));
}

/** @param {Sum | undefined} sum */
function functionFacts(sum) {
    if (!sum)
        return ["It did not run in this profile, or was too cheap to keep."];
    const change = (/** @type {keyof Costs} */ field) =>
        data.comparison ? [", ", signed(sum.new[field] - sum.old[field])] : [];
    return [`Inclusive ${percent(sum.inclusive)} (${count(sum.inclusive)}`, ...change("inclusive"),
        `) \u00b7 self ${percent(sum.self)} (${count(sum.self)}`, ...change("self"), ")",
        ...data.functions[sum.fn].isInlined ? [] : [` \u00b7 ${counted(sum.calls, "call")}`, ...change("calls")]];
}

function functionPage() {
    const number = chosenFunction(), fn = data.functions[number], view = chosenView();
    const heading = make("section", {}, make("a", {href: addressOf(0)}, "\u2190 Overview"),
        make("h2", {id: "name", tabIndex: -1}, setting("fn")));
    if (!fn)
        return [heading, make("p", {className: "warning"}, "This page has no function of that name.")];
    const [sum] = sumsBy(data.tables.functions.rows.filter(row => row.fn === number), view, row => row.fn);
    const place = fn.file ? ` \u00b7 ${fn.file}${fn.line ? ":" + fn.line : ""}` : "";
    heading.append(make("p", {className: "faint"}, `${fn.isInlined ? "Inlined in " : ""}${fn.object}${place}`),
        make("p", {id: "facts"}, ...functionFacts(sum)));

    const calls = data.tables.calls.rows;
    const callers = sumsBy(calls.filter(row => row.callee === number), view, row => row.fn);
    const callees = sumsBy(calls.filter(row => row.fn === number), view, row => row.callee);
    const isInlined = (/** @type {Sum} */ callee) => data.functions[callee.fn].isInlined;
    const costs = costColumns("Cost", "inclusive");
    const withCalls = [...costs, ...costColumns("Calls", "calls"), nameColumn], withoutCalls = [...costs, nameColumn];
    return [heading, make("div", {className: "pair"},
        section(fn.isInlined ? "Inlined into" : "Callers", sortedTable("callers", fn.isInlined ? withoutCalls : withCalls, callers, 10)),
        section("Callees", sortedTable("callees", withCalls, callees.filter(callee => !isInlined(callee)), 10))),
    callees.some(isInlined) ? section("Inlined here", sortedTable("holds", withoutCalls, callees.filter(isInlined), 5)) : "",
    sourceSection(number)];
}
