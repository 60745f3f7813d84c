// A function's source, with the cost of each line.

const CONTEXT_LINES = 4;  // as in sources.c
const LONG_LISTING = 30;

/** @param {Sum} line */
function dearestCall(line) {
    const [calls] = sumsBy(line.rows.filter(row => row.callee), row => row.callee);
    if (!calls) return "";
    const link = functionLink(calls.key);
    link.textContent = data.functions[calls.key].brief;
    return span("call", "\u2192 ", calls.calls ? `${count(calls.calls)} \u00d7 ` : "", link);
}

/**
 * The lines that have costs, and those around them.
 * @param {Source} file
 * @param {number[]} costly
 */
function linesToShow(file, costly) {
    const shown = new Set(costly);
    for (const line of costly)
        for (let near = line - CONTEXT_LINES; near <= line + CONTEXT_LINES; near++)
            if (near in file.texts) shown.add(near);
    return [...shown].sort((a, b) => a - b);
}

/**
 * @param {Source} file
 * @param {Row[]} rows
 * @param {number} most The cost of the dearest line in any file.
 */
function sourceListing(file, rows, most) {
    const lines = sumsBy(rows, row => row.place),
          byNumber = new Map(lines.map(line => [line.key, line]));
    const numbers = linesToShow(file, [...byNumber.keys()]),
          hasText = numbers.some(number => number in file.texts);
    const table = plainTable(["Inclusive %", "Inclusive", "Self", "Line", ""],
                             ["", "", "", "faint", "code"], numbers.map(number => {
                                 const line = byNumber.get(number), text = file.texts[number] ?? "";
                                 return line ?
                                     [
                                         shareBar(line.inclusive, most), count(line.inclusive),
                                         line.self ? count(line.self) : "", String(number),
                                         [text, dearestCall(line)]
                                     ] :
                                     ["", "", "", String(number), span("faint", text)];
                             }));
    const tableRows = [...table.tBodies[0].rows];
    numbers.forEach((number, i) => {
        tableRows[i].classList.toggle("gap", hasText && i > 0 && number > numbers[i - 1] + 1);
        tableRows[i].classList.toggle("hot", (byNumber.get(number)?.inclusive ?? 0) > most / 2);
        tableRows[i].classList.toggle("linked",
                                      setting("line") === `${baseName(file.path)}:${number}`);
    });
    const trouble =
        chosen.view === WHOLE_RUN ? Object.values(file.troubles)[0] : file.troubles[chosen.view];
    const toDearest = make(
        "button",
        {onclick: () => tableRows[numbers.indexOf(lines[0].key)].scrollIntoView({block: "center"})},
        `Go to the dearest line, ${lines[0].key}`);
    return div("source",
               div("bar", make("h3", {}, file.path), span("wide"),
                   numbers.length > LONG_LISTING ? toDearest : ""),
               trouble ? warning(`This file ${trouble}.`) : "", div("scroll", table));
}

/** @param {number} number */
function sourceSection(number) {
    const fn = data.functions[number];
    const rows = data.tables.lines.rows.filter(row => row.fn === number && isChosen(row));
    const files = sumsBy(rows, row => row.within),
          isOwn = (/** @type {Sum} */ file) => Number(data.files[file.key].path === fn.file);
    files.sort((a, b) => isOwn(b) - isOwn(a));
    const whyNone = fn.isInlined ?
        "Only the dearest inlined functions have their lines and callees here. See the functions that hold this one." :
        lossesOf("lines").count ?
        "It has no line numbers, or its lines were too cheap to keep." :
        "The profile has no line numbers for it. Build it with -g, or install its debug files.";
    const most = sumsBy(rows, lineKey)[0]?.inclusive;
    return section("Source", [], files.length ? "" : make("p", {className: "faint"}, whyNone),
                   ...files.map(file => sourceListing(data.files[file.key], file.rows, most)));
}

/**
 * One number for a row's file and line.
 * @param {Row} row
 */
function lineKey(row) {
    return row.within * 2 ** 32 + row.place;
}
