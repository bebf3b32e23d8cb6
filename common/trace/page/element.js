// Who touched the chosen element, in any step of any recorded block.

const MOST_TOUCHES = 60;

/** @param {number[]} threads @param {number} block */
function threadsText(threads, block) {
    const launch = chosenLaunch(), names = threads.map((thread) => indexText(thread, launch.block));
    const list = names.length > 4 ? `${names.length} threads, ${names[0]} to ${lastOf(names)},` : `thread${names.length > 1 ? "s" : ""} ${names.join(", ")}`;
    return volume(launch.grid) > 1 ? `${list} of block ${indexText(block, launch.grid)}` : list;
}

/** @param {Mark} mark */
function markItem({ block, step, thread, access, place, other }) {
    const own = `${threadsText([thread], block)} ${VERBS[access]} it on line ${lineOf(place)}`;
    const rest = other ? `, and ${threadsText([other[1]], other[0])} ${VERBS[other[3]]} it on line ${lineOf(other[2])}, in no fixed order` : "";
    return html("li", {}, html("span", { class: "tag fault" }, other ? "✕ race" : "✕ stray"), " ",
        choiceButton({ class: "link" }, { block, step, thread, place: ALL, request: ALL }, own), rest);
}

/** One item for each line of each step.
 * @param {Block} block @param {Shape} shape */
function touchItems(block, shape) {
    /** @type {Map<string, {request: WarpRequest, threads: Set<number>}>} */
    const touches = new Map();
    const from = shape.start + view.cell * shape.cellBytes;
    for (const request of block.requests.filter(({ array }) => array === shape.id))
        forEachLane(request, (thread, offset) => {
            if (offset >= from + shape.cellBytes || offset + request.size <= from) return;
            const key = `${request.step} ${request.place} ${request.access}`;
            const touch = touches.get(key) ?? { request, threads: new Set() };
            touches.set(key, touch);
            touch.threads.add(thread);
        });
    return [...touches.values()].map(({ request: { step, place, access }, threads }) => () => {
        const all = [...threads].sort((a, b) => a - b);
        const choice = { block: block.number, step, place, request: ALL, warp: ALL, thread: all.length > 1 ? ALL : all[0] };
        return html("li", {}, html("span", { class: `tag ${access === READ ? "read" : "write"}` }, access === READ ? "read" : access === WRITE ? "written" : "atomic"),
            " by ", choiceButton({ class: "link" }, choice, threadsText(all, block.number)), ` on line ${lineOf(place)}${block.steps.length > 1 ? `, step ${step + 1}` : ""}`);
    });
}

function showElement() {
    const launch = chosenLaunch(), shape = shapesOf(launch)[view.array];
    byId("element").className = shape ? "chosen" : "";
    if (!shape) return byId("element").replaceChildren(html("h2", {}, "Who touched it?"), html("p", { class: "aside" }, "Choose an element of an array."));
    const isShared = shape.array.space === "shared", blocks = isShared ? [chosenBlock()] : [...launch.blocks.values()];
    const here = blocks.flatMap((block) => block.steps).flatMap((step) => step.marks)
        .filter(({ array, offset }) => array === shape.id && cellAt(shape, offset) === view.cell);
    const marks = [...new Map(here.map((mark) => [JSON.stringify(mark), mark])).values()]; // a wide access races once a word
    const items = [...marks.slice(0, 4).map((mark) => () => markItem(mark)), ...blocks.flatMap((block) => touchItems(block, shape))];
    const offset = shape.start + view.cell * shape.cellBytes, isInside = view.cell >= 0 && view.cell < shape.count;
    const value = valueText(contentsOf(chosenBlock(), shape, requestsDone()), shape, view.cell, shape.cellBytes > 4 ? 15 : 7);
    const where = !isInside ? "outside the array" : isShared ? `bank ${bankAt(shape, offset)}` : `sector ${sectorAt(shape, offset)}`;
    const list = items.slice(0, MOST_TOUCHES).map((item) => item());
    list.forEach((item, i) => item.querySelector("button")?.setAttribute("id", `touch-${i}`));
    const more = Math.max(0, items.length - MOST_TOUCHES) + Math.max(0, marks.length - 4);
    byId("element").replaceChildren(
        html("h2", {}, html("code", {}, cellName(shape, view.cell)), value === "?" ? " was never written" : value && ` = ${value}`,
            html("span", { class: "aside" }, ` (element ${Math.floor(view.cell / shape.parts.length)}, ${where})`)),
        list.length ? html("ul", {}, ...list, more ? html("li", {}, `and ${more} more`) : "") : html("p", {}, "No recorded thread touches it."));
}
