// What only a comparison has: its totals, its benchmarks and its causes.

function comparisonTiles() {
    const before = chosen.old, after = chosen.new;
    const events = after.events.flatMap(
        ({name, total}) =>
            before.events.filter(event => event.name === name)
                .map(event => tile(name, signedShare(total - event.total, event.total),
                                   signed(total - event.total))));
    return [
        tile(`Change in ${chosen.unit}`, signedShare(after.total - before.total, before.total),
             signed(after.total - before.total)),
        tile("Old", count(before.total)), tile("New", count(after.total)), ...events
    ];
}

function benchmarksSection() {
    const benchmarks = data.comparisons.map(({name}, index) => ({
                                                name,
                                                index,
                                                before: data.views[2 * index].total,
                                                after: data.views[2 * index + 1].total
                                            }));
    return section(
        "Benchmarks", [],
        sortedTable(
            "benchmarks",
            [
                {
                    title: "Growth",
                    key: ({index}) => growthOf(index),
                    cell: ({before, after}) => signedShare(after - before, before)
                },
                changeColumn("Change", ({before, after}) => after - before),
                countColumn("Old", ({before}) => before),
                countColumn("New", ({after}) => after),
                {
                    title: "Benchmark",
                    kind: "name",
                    key: ({name}) => name,
                    cell: ({name, index}) => tab(name, addressOfPart({view: String(2 * index + 2)}),
                                                 index === chosen.view >> 1)
                },
            ],
            benchmarks, 6));
}

/** @param {Cause[]} causes */
function causesSection(causes) {
    return section(
        "Causes",
        [span("aside",
              "functions whose own code or calls changed, with all that the change brought")],
        sortedTable(
            "causes",
            [
                changeColumn("Change", cause => cause.change),
                {
                    title: "Share",
                    key: cause => cause.change,
                    cell: cause => signedShare(cause.change, chosen.old.total)
                },
                {
                    title: "Function",
                    kind: "name half",
                    key: cause => data.functions[cause.fn].name,
                    cell: cause => [...cause.inlined ? [functionLink(cause.inlined), " in "] : [],
                                    ...functionLabel(cause.fn)]
                },
                {
                    title: "What changed",
                    kind: "name half",
                    key: cause => cause.why,
                    cell: cause => cause.callee ?
                        make("a", {href: addressOfFunction(cause.callee)}, cause.why) :
                        cause.why
                },
            ],
            causes, 6));
}
