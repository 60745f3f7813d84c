// The runtime linker's cost by library, and what would cut it.

/**
 * "linking" of `report --json`, as far as the page shows it. A figure is null if it is unknown.
 * @typedef {"total" | "loading" | "relocation" | "constructors" | "lazy" | "binding" | "binds" |
 *     "failed_opens" | "relative" | "symbolic" | "lookups" | "lookup_cost"} LibraryFigure
 * @typedef {Record<LibraryFigure, ?number> & {object: string, needed_by: ?string[],
 *     opened_by: ?string, estimated: ?boolean}} Library
 * @typedef {{change: number, action: string, reason: string}} Advice
 * @typedef {Record<"total" | "dlopen" | "setup" | "ordering" | "not_found" | "other", number>} Whole
 * @typedef {{startup: number, constructors: number, lazy: ?number, estimated: boolean,
 *     whole: ?Whole, libraries: Library[], advice: Advice[], warnings: Warning[]}} Linking
 */

/** @type {LibraryFigure[]} */
const ESTIMATED_FIGURES = ["relocation", "lookups", "lookup_cost"];

/** @param {?Linking} linking */
function linkingCost(linking) {
    return linking ?
        linking.whole?.total ?? linking.startup + linking.constructors + (linking.lazy ?? 0) :
        0;
}

function hasStartup() {
    return chosen.views.some(view => linkingCost(view.linking));
}

function linkingTile() {
    const cost = sumOf(chosen.views, view => linkingCost(view.linking));
    return cost ? tile("Linking", percent(cost),
                       make("a", {href: addressOfPart({part: "startup"})}, "by library")) :
                  "";
}

/**
 * @param {string} title
 * @param {LibraryFigure} figure
 * @returns {Column<Library>}
 */
function libraryColumn(title, figure) {
    const mark = (/** @type {Library} */ library) =>
        library.estimated && ESTIMATED_FIGURES.includes(figure) ? "~" : "";
    return {
        title,
        key: library => library[figure] ?? -1,
        cell: library =>
            library[figure] === null ? "?" : mark(library) + count(library[figure] ?? 0)
    };
}

/** @type {Column<Library>} */
const objectColumn = {
    title: "Object",
    kind: "text symbol",
    key: ({object}) => baseName(object),
    cell: ({object}) => make("span", {title: object}, baseName(object))
};

/** @param {Library} library */
function whyLoaded({opened_by, needed_by}) {
    return opened_by ? `dlopen in ${baseName(opened_by)}` :
                       (needed_by ?? []).map(baseName).join(", ");
}

/** @param {Linking} linking @param {Whole} whole */
function measuredSections(linking, whole) {
    const libraries = linking.libraries.filter(library => library.total !== null);
    const rest = [
        ["setting itself up", whole.setup],
        ["checking versions and ordering the objects", whole.ordering],
        ["searching for libraries that it did not find", whole.not_found], ["the rest", whole.other]
    ];
    const ownWork =
        rest.filter(([, cost]) => cost).map(([what, cost]) => `${count(Number(cost))} for ${what}`);
    const costs = [
        shareColumn("Cost %", library => library.total ?? 0, libraries),
        libraryColumn("Cost", "total"), libraryColumn("Loading", "loading"),
        libraryColumn("Relocation", "relocation"), libraryColumn("Constructors", "constructors"),
        libraryColumn("Binding", "lazy"), objectColumn,
        {title: "Needed by", kind: "name faint", key: whyLoaded, cell: whyLoaded}
    ];
    const counts = [
        libraryColumn("Cost of look-ups", "lookup_cost"), libraryColumn("Look-ups", "lookups"),
        libraryColumn("Symbolic", "symbolic"), libraryColumn("Relative", "relative"),
        libraryColumn("Failed opens", "failed_opens"), {...objectColumn, kind: "name symbol"}
    ];
    return [
        section(
            "Libraries", [], sortedTable("libraries", costs, libraries, 10),
            make("p", {className: "aside below"}, `The linker also took ${ownWork.join(", ")}.`)),
        adviceSection(linking.advice),
        section("Relocations and searches", [span("aside", "~ marks an estimate")],
                sortedTable("relocations", counts, libraries, 10))
    ];
}

/** @param {Advice[]} advice */
function adviceSection(advice) {
    return section("Advice", [span("aside", "each with its estimated change if done alone")],
                   sortedTable("advice",
                               [
                                   changeColumn("Change", piece => piece.change),
                                   {
                                       title: "Share",
                                       key: piece => -piece.change,
                                       cell: piece => signedShare(piece.change, chosen.total)
                                   },
                                   {
                                       title: "What to do",
                                       kind: "prose",
                                       key: piece => piece.action,
                                       cell: piece => [piece.action, div("aside", piece.reason)]
                                   },
                               ],
                               advice, 5));
}

/**
 * All that a file tells if the linker was not watched, as with Callgrind's.
 * @param {Linking} linking
 */
function unmeasuredSection(linking) {
    const columns = [
        libraryColumn("Constructors", "constructors"), libraryColumn("Binding", "binding"),
        libraryColumn("Binds", "binds"), {...objectColumn, kind: "name symbol"}
    ];
    return section("Libraries", [], sortedTable("libraries", columns, linking.libraries, 10));
}

function startupPart() {
    if (chosen.view === WHOLE_RUN)
        return [profilesSection("Linking in each process", view => linkingCost(view.linking),
                                "startup", 20)];
    const linking = chosen.views[0].linking;
    if (!linking) return [];
    /** @type {(title: string, cost: ?number | undefined) => Content} */
    const figure = (title, cost) => cost ? tile(title, percent(cost), count(cost)) : "";
    return [
        div("tiles", figure("Linking", linkingCost(linking)),
            figure(`The linker's start-up${linking.estimated ? ", estimated" : ""}`,
                   linking.startup),
            figure("Constructors", linking.constructors), figure("dlopen", linking.whole?.dlopen),
            figure("Lazy binding", linking.lazy)),
        ...linking.warnings.map(({message}) => warning(message)),
        ...linking.whole ? measuredSections(linking, linking.whole) : [unmeasuredSection(linking)]
    ];
}
