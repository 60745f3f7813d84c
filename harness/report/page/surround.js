// What stands around every part of the page: the title, the choice of profile, the warnings and the footer.

const LONGEST_CHOICE = 120;

/** In a whole run, the process that was started first. */
function firstView() {
    return chosen.views.reduce((a, b) => b.pid < a.pid ? b : a);
}

function pageTitle() {
    return chosen.comparison?.name || firstView().command || firstView().path;
}

function viewOptions() {
    if (data.comparisons.length)
        return data.comparisons.map(
            ({name}, index) =>
                new Option(name, String(2 * index + 2), false, index === chosen.view >> 1));
    const total = sumOf(data.views, view => view.total), adds = canAddViews();
    const options =
        data.views.map((view, index) => ({view, index}))
            .sort((a, b) => b.view.total - a.view.total)
            .map(({view, index}) => new Option(dotted(adds ? percent(view.total, total) : "",
                                                      view.scope, baseName(view.path), view.command)
                                                   .slice(0, LONGEST_CHOICE),
                                               String(index + 1), false, index === chosen.view));
    return adds ? [new Option(`The whole run: ${data.views.length} profiles`, ""), ...options] :
                  options;
}

function viewChoosers() {
    const list = make("select", {id: "view"});
    list.onchange = () => location.hash = addressWith({view: list.value, zoom: ""});
    for (const option of viewOptions()) list.append(option);
    const old = chosen.view & ~1;
    return [
        list.length > 1 ? withAttribute(list, "aria-label", "Profile") : "",
        chosen.comparison ? toggle("view", [["Old", String(old + 1)], ["New", String(old + 2)]],
                                   String(chosen.view + 1)) :
                            ""
    ];
}

function warnings() {
    const {outside, path} = firstView();
    const messages = [
        data.partial, outside && (chosen.view === WHOLE_RUN ? `${path}: ${outside}` : outside),
        ...chosen.comparison?.warnings.map(({message}) => message) ?? [],
        ...warningMessages(kind => !WARNINGS_ON_STACKS.includes(kind))
    ];
    return div("warnings", ...messages.filter(Boolean).map(warning));
}

function filesWithText() {
    return data.files.filter(file => Object.keys(file.texts).length);
}

function pageHeader() {
    const [first] = chosen.views;
    const origin = chosen.comparison ? `${chosen.old.path} \u2192 ${chosen.new.path}` :
        chosen.view === WHOLE_RUN ? counted(data.views.length, "profile") :
                                    dotted(first.scope, first.path);
    return [
        div("bar",
            div("wide", make("h1", {}, pageTitle()),
                make("p", {id: "origin", className: "faint"},
                     dotted(origin, first.engine && `${first.engine} engine`))),
            filesWithText().length ? span("badge", "holds source code") : "", ...viewChoosers()),
        warnings()
    ];
}

function sourceNotice() {
    const paths = filesWithText().map(file => file.path).sort();
    if (!paths.length)
        return make(
            "p", {},
            `This page holds no source code${data.holdsSource ? "" : ", as --no-source asked"}.`);
    return make("details", {},
                make("summary", {},
                     `This page holds source code from ${
                         counted(paths.length, "file")}. --no-source leaves it out.`),
                make("pre", {}, paths.join("\n")));
}

function pageFooter() {
    /** @type {[TableName, string][]} */
    const nouns = [
        ["functions", "functions"], ["calls", "pairs of caller and callee"],
        ["lines", "source lines"], ["frames", "frames of the flame graph"]
    ];
    const omissions = nouns.map(([name, noun]) => ({noun, losses: lossesOf(name)}))
                          .filter(({losses}) => losses.count)
                          .map(({noun, losses}) => `${count(losses.count)} ${
                                   noun} that cost at most ${count(losses.dearest)} each`);
    const leftOut = `Left out to keep the page small: ${omissions.join("; ")}. ` +
        "Their costs still count in their callers and in the total.";
    return [
        sourceNotice(), omissions.length ? make("p", {id: "omissions"}, leftOut) : "",
        make("p", {}, `Written by rtldsig ${data.version}.`)
    ];
}
