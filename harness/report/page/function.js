// One function: its callers, its callees, its stacks and its source.

/** @param {Sum} sum */
function functionTiles(sum) {
    /** @param {keyof Costs} field */
    const change = field =>
        sum.new[field] === sum.old[field] ? [] : [" ", signed(sum.new[field] - sum.old[field])];
    return div(
        "tiles",
        tile("Inclusive", percent(sum.inclusive), count(sum.inclusive), ...change("inclusive")),
        tile("Self", percent(sum.self), count(sum.self), ...change("self")),
        sum.calls || sum.old.calls ? tile("Calls", count(sum.calls), ...change("calls")) : "",
        sum.calls && sum.inclusive ?
            tile("Per call",
                 count(Number((sum.inclusive / sum.calls)
                                  .toFixed(sum.inclusive < 100 * sum.calls ? 2 : 0)))) :
            "");
}

/** @param {number} number */
function functionHeading(number) {
    const fn = data.functions[number],
          namesakes = functionsByName.get(fn.name)?.filter(other => other !== number) ?? [];
    const links = namesakes.flatMap((other, i) => {
        const {object, file, isInlined} = data.functions[other];
        return [
            i ? ", " : "Also ",
            make("a", {href: addressOfFunction(other)},
                 `${isInlined ? "inlined " : ""}in ${dotted(baseName(object), baseName(file))}`)
        ];
    });
    return div("heading", make("h2", {id: "name", tabIndex: -1}, fn.name),
               make("p", {className: "faint"},
                    fn.isInlined ? `Inlined in ${fn.object}` : dotted(fn.object, fn.file)),
               make("p", {className: "faint"}, ...links));
}

/** @param {string} title @param {string} id @param {Sum[]} sums */
function callsSection(title, id, sums, withCalls = true) {
    return section(
        title, [],
        sortedTable(id, [...costColumns("Cost", "inclusive", sums), ...functionColumns(withCalls)],
                    sums, withCalls ? 8 : 4));
}

/**
 * A function that mostly runs its own code opens with the paths that lead to it.
 * @param {Sum} sum
 */
function stacksSection(sum) {
    const towards = setting("stacks") || (sum.self > sum.inclusive / 2 ? "callers" : "callees");
    const tree = functionTree(sum.key, towards === "callers"),
          [root] = sumsBy(tree.rows, row => row.fn);
    if (!root?.inclusive) return "";
    const coverage = root.inclusive < 0.99 * sum.inclusive ?
        span("aside",
             `${
                 percent(root.inclusive,
                         sum.inclusive)} of its cost; the rest is in smaller stacks`) :
        "";
    return new FlameGraph(tree, root).inSection("Stacks", [
        coverage,
        toggle("stacks", [["Who calls it", "callers"], ["What it calls", "callees"]], towards)
    ]);
}

function functionPart() {
    const number = chosenFunction();
    if (!number) return [warning(`This page has no function named ${setting("fn")}.`)];
    const [sum] =
        sumsBy(data.tables.functions.rows.filter(row => row.fn === number), row => row.fn);
    if (!sum)
        return [
            functionHeading(number),
            warning("It did not run in this profile, or was too cheap to keep.")
        ];
    const calls = data.tables.calls.rows,
          isInlined = (/** @type {Sum} */ one) => data.functions[one.key].isInlined;
    const callers = sumsBy(calls.filter(row => row.callee === number), row => row.fn);
    const callees = sumsBy(calls.filter(row => row.fn === number), row => row.callee);
    const holds = callees.some(isInlined) ?
        callsSection("Inlined here", "holds", callees.filter(isInlined), false) :
        "";
    return [
        functionHeading(number), functionTiles(sum),
        div("pair",
            div("",
                callsSection(isInlined(sum) ? "Inlined into" : "Callers", "callers", callers,
                             !isInlined(sum)),
                holds),
            callsSection("Callees", "callees", callees.filter(callee => !isInlined(callee)))),
        stacksSection(sum), sourceSection(number)
    ];
}
