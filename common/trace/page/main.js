// The heading and the controls, and showing everything afresh after each choice.

/** A list with a button on each side.
 * @param {string} name @param {[number, string][]} options @param {number} value @param {(value: number) => Choice} choiceOf @param {boolean} hasButtons */
function control(name, options, value, choiceOf, hasButtons = true) {
    if (options.length < 2) return "";
    const id = name.toLowerCase().replace(" ", "-"), at = options.findIndex(([number]) => number === value);
    const list = html("select", { id }, ...options.map(([number, text]) => new Option(text, `${number}`, false, number === value)));
    list.addEventListener("change", () => choose(choiceOf(Number(list.value))));
    const button = (/** @type {string} */ word, /** @type {string} */ sign, /** @type {number} */ to) => !hasButtons ? "" : choiceButton(
        { id: `${word}-${id}`, "aria-label": `${word} ${id}`, "aria-disabled": !options[to] }, options[to] ? choiceOf(options[to][0]) : {}, sign);
    return html("div", {}, html("label", { for: id }, name), html("div", {}, button("previous", "‹", at - 1), list, button("next", "›", at + 1)));
}

/** @param {Step} step @param {number} index */
function stepText({ from, to, marks, isPartial }, index) {
    const end = to ? `line ${lineOf(to)}` : isPartial ? "where the record stops" : "end";
    return `${index + 1}: ${from ? `line ${lineOf(from)}` : "start"} to ${end}${marks.length ? " ✕" : ""}`;
}

/** @param {[number, string][]} options @returns {[number, string][]} */
function orAll(options) {
    return options.length > 1 ? [[ALL, "all"], ...options] : [];
}

function showControls() {
    const launch = chosenLaunch(), threads = volume(launch.block), shapes = shapesOf(launch);
    const requests = requestsOfThreads().filter(({ place }) => view.place === ALL || place === view.place);
    const warp = requests[0]?.warp, own = requests.filter((request) => request.warp === warp);
    const blocks = [...launch.blocks.values()].sort((a, b) => a.number - b.number);
    byId("controls").replaceChildren(
        control("Launch", LAUNCHES.map(({ number, kernel }, i) => [i, `${number}: ${kernel}`]), view.launch, (i) => ({ launch: i, step: 0, array: ALL, request: ALL })),
        control("Step", orAll(chosenBlock().steps.map((step, i) => [i, stepText(step, i)])), view.step, (step) => ({ step, place: ALL })),
        control("Block", blocks.map(({ number, steps }) => [number, indexText(number, launch.grid) + (steps.some((step) => step.marks.length) ? " ✕" : "")]), view.block, (block) => ({ block })),
        control("Warp", orAll(upTo(Math.ceil(threads / WARP_SIZE)).map((i) => [i, `${i}`])), view.warp, (i) => ({ warp: i, thread: ALL })),
        control("Thread", orAll(upTo(threads).map((i) => [i, indexText(i, launch.block)])), view.thread, (thread) => ({ thread })),
        control("Request", orAll(own.map(({ order, place, access, array }, i) => [order, `${i + 1}: line ${lineOf(place)} ${VERBS[access]} ${shapes[array].name}`])), view.request, (request) => ({ request, warp })),
        control("Cells show", [[SHOW_VALUES, "values"], [SHOW_THREADS, "threads"], [SHOW_UNITS, "sectors, banks"]], view.labels, (labels) => ({ labels }), false),
        control("Size", [[0, "to fit"], [1, "large"]], view.zoom, (zoom) => ({ zoom }), false));
}

/** What the page leaves out, and how to get it. */
function omissions() {
    const launch = chosenLaunch(), total = volume(launch.grid), { steps, requests } = chosenBlock();
    const recorded = [...launch.blocks.values()].filter((block) => block.requests.length > 0 || !block.steps[0].isPartial).length;
    return [
        LAUNCHES.length < LOG.launches && `It has ${LAUNCHES.length} of ${LOG.launches} launches; LAUNCH=n records another.`,
        recorded < total && (recorded ? `It has ${recorded} of this launch's ${counted(total, "block")}; BLOCK=n records another.` : `It has only this launch's faults; LAUNCH=${launch.number} records more.`),
        lastOf(steps).isPartial && (requests.length ? `This block's record stops in step ${steps.length}, and only its faults follow.` : recorded && `It has only this block's faults; BLOCK=${view.block} records it.`),
        launch.hasMoreMarks && "There are more faults than are marked.",
    ].filter(Boolean);
}

function showHeading() {
    const { kernel, grid, block, call } = chosenLaunch();
    const dim = (/** @type {Dim} */ [x, y, z]) => z > 1 ? `(${x}, ${y}, ${z})` : y > 1 ? `(${x}, ${y})` : `${x}`;
    document.title = `Trace of ${kernel}`;
    byId("title").textContent = `${kernel}<<<${dim(grid)}, ${dim(block)}>>>`;
    byId("subtitle").textContent = `${counted(volume(grid), "block")} of ${counted(volume(block), "thread")}${call && `, in ${call}`}`;
    const left = omissions();
    byId("partial").hidden = left.length === 0;
    byId("partial").textContent = left.length ? `This page shows only part of the run. ${left.join(" ")}` : "";
    const { steps } = chosenBlock(), line = chosenBlock().requests[view.request]?.place ?? view.place;
    const when = steps.length === 1 ? "" : view.step === ALL ? ", all steps" : `, step ${view.step + 1} of ${steps.length}`;
    byId("caption").textContent = `What ${chosenThreadsText()} does${when}${line === ALL ? "" : `, line ${lineOf(line)}`}`;
}

/** @param {NonNullable<Finding["at"]>} at @returns {Choice} */
function choiceAt({ launch, block, step, thread, mark }) {
    const shape = mark && shapesOf(launch)[mark.array];
    const where = { launch: LAUNCHES.indexOf(launch), block: block.number, step, warp: ALL, place: ALL, request: ALL };
    return mark && shape ? { ...where, thread: ALL, array: shape.id, cell: cellAt(shape, mark.offset) } : { ...where, thread, array: ALL };
}

function showFindings() {
    byId("findings").replaceChildren(...FINDINGS.map(({ title, report, at }, i) => html("div", { class: "finding" },
        html("details", {}, html("summary", {}, title), html("pre", {}, report ?? "")),
        at ? choiceButton({ id: `finding-${i}`, class: "link" }, choiceAt(at), "Show") : "")));
}

/** The elements are made anew, so the focus and the scrolling are carried over by their ids. */
function showAll() {
    const focus = document.activeElement?.id;
    const scrolled = [...document.querySelectorAll(".picture")].map(({ id, scrollLeft }) => ({ id, scrollLeft })), { scrollX, scrollY } = window;
    for (const show of [showHeading, showControls, showSource, showThreads, showArrays, showLegend, showElement, showCosts]) show();
    for (const { id, scrollLeft } of scrolled) if (scrollLeft) document.getElementById(id)?.scrollTo(scrollLeft, 0);
    if (focus) (document.getElementById(focus) ?? byId("thread-grid")).focus({ preventScroll: true });
    window.scrollTo(scrollX, scrollY);
}

/** The first fault, or else the start of the last call. */
function openingChoice() {
    const at = FINDINGS.find((finding) => finding.at)?.at;
    return at ? choiceAt(at) : { launch: LAUNCHES.findIndex(({ call }) => call === lastOf(LAUNCHES).call) };
}

readLog();
showFindings();
document.addEventListener("chosen", showAll);
choose(location.hash ? viewInAddress() : openingChoice());
document.addEventListener("chosen", () => history.replaceState(null, "", viewAsAddress()));
window.addEventListener("hashchange", () => choose({ warp: ALL, thread: ALL, place: ALL, request: ALL, array: ALL, ...viewInAddress() }));
window.addEventListener("resize", () => document.activeElement?.matches("select, input") || showAll());
document.addEventListener("keydown", (event) => {
    const isFree = !event.defaultPrevented && !event.altKey && !document.activeElement?.matches("select, input");
    if (isFree && event.key === "ArrowRight") document.getElementById("next-step")?.click();
    if (isFree && event.key === "ArrowLeft") document.getElementById("previous-step")?.click();
});
