// The arrays, with what the chosen threads do to them.

const MOST_SHOWN = 70; // rows, or columns
const [SHOW_VALUES, SHOW_THREADS, SHOW_UNITS] = [0, 1, 2];
const [SECTOR_BYTES, BANKS, BANK_BYTES] = [32, 32, 4];
const LARGEST_CELL = 44;

/** @param {Shape} shape @param {number} offset */
function sectorAt(shape, offset) {
    return Math.floor((offset + (shape.array.alignment % SECTOR_BYTES)) / SECTOR_BYTES);
}

/** @param {Shape} shape @param {number} offset */
function bankAt(shape, offset) {
    return remainder(Math.floor((offset + shape.array.alignment) / BANK_BYTES), BANKS);
}

/** @param {Shape} shape @param {WarpRequest[]} requests @param {(cell: number, thread: number, access: number) => void} visit */
function forEachTouch(shape, requests, visit) {
    for (const request of requests)
        if (request.array === shape.id)
            forEachLane(request, (thread, offset) => forEachCell(shape, offset, request.size, (cell) => visit(cell, thread, request.access)));
}

function isPartOfStep() {
    return view.warp !== ALL || view.place !== ALL;
}

/** With a whole block chosen, what the others touch shows which elements nobody does.
 * @param {Shape} shape */
function cellsOfOtherBlocks(shape) {
    const cells = new Uint8Array(shape.count <= MOST_SHOWN ** 2 && shape.array.space !== "shared" && !isPartOfStep() ? shape.count : 0);
    for (const { number, requests } of cells.length ? chosenLaunch().blocks.values() : [])
        if (number !== view.block) forEachTouch(shape, requests, (cell) => (cells[cell] = IS_NEAR));
    return cells;
}

/** @param {Shape} shape @param {WarpRequest[]} requests */
function touchesIn(shape, requests) {
    /** @type {Map<number, number>} */
    const bits = new Map();
    /** @type {Map<number, Set<number>>} */
    const threads = new Map();
    const add = (/** @type {number} */ cell, /** @type {number} */ more) => bits.set(cell, (bits.get(cell) ?? 0) | more);
    forEachTouch(shape, requests, (cell, thread, access) => {
        if (!isChosenThread(thread)) return;
        add(cell, ACCESS_BITS[access]);
        if (view.labels === SHOW_THREADS) threads.set(cell, (threads.get(cell) ?? new Set()).add(thread));
    });
    for (const mark of chosenMarks()) if (mark.array === shape.id) add(cellAt(shape, mark.offset), IS_FAULTY);
    if (isPartOfStep())
        forEachTouch(shape, chosenSteps().flatMap((step) => step.requests), (cell) => bits.has(cell) || bits.set(cell, IS_NEAR));
    return { bits, threads };
}

/** All rows or columns if they are few, else those of the cells that matter most, which come first.
 * @param {number} count @param {number[]} cells @param {(cell: number) => number} indexOf */
function shownIndices(count, cells, indexOf) {
    const shown = new Set(count <= MOST_SHOWN ? upTo(count) : [0, count - 1]);
    const most = Math.max(MOST_SHOWN, shown.size + 8);
    for (const cell of cells) if (shown.size < most) shown.add(indexOf(cell));
    for (let index = 1; index < count && shown.size < 4; index++) shown.add(index);
    return [...shown].sort((a, b) => a - b);
}

/** @param {Shape} shape @param {WarpRequest[]} requests */
function windowOn(shape, requests) {
    const { bits, threads } = touchesIn(shape, requests);
    const rowCount = Math.ceil(shape.count / shape.columns);
    const having = (/** @type {number} */ mask) => [...bits].filter(([, its]) => its & mask).map(([cell]) => cell);
    const cells = new Set([...(view.array === shape.id ? [view.cell] : []), ...having(IS_FAULTY), ...having(IS_READ | IS_WRITTEN), ...having(IS_NEAR)]);
    const first = [...cells][0] ?? 0;
    // With the block's other steps in it too, the window stays put from one step to the next.
    if (rowCount > MOST_SHOWN || shape.columns > MOST_SHOWN) forEachTouch(shape, chosenBlock().requests, (cell) => cells.add(cell));
    const rows = shownIndices(rowCount, [...cells], (cell) => Math.floor(cell / shape.columns));
    const columns = shownIndices(shape.columns, [...cells], (cell) => remainder(cell, shape.columns));
    return { shape, bits, threads, rows, columns, first, isPart: rows.length < rowCount || columns.length < shape.columns };
}

/** @typedef {ReturnType<typeof windowOn>} ArrayWindow */

/** @param {ArrayWindow} shown @param {number} size @returns {(cell: number) => string} */
function labelsOf({ shape, threads }, size) {
    if (view.labels === SHOW_UNITS)
        return (cell) => String((shape.array.space === "shared" ? bankAt : sectorAt)(shape, shape.start + cell * shape.cellBytes));
    if (view.labels === SHOW_THREADS)
        return (cell) => {
            const all = [...(threads.get(cell) ?? [])];
            return all.length > 1 ? `×${all.length}` : all.map((thread) => indexText(thread, chosenLaunch().block).replace(/[()]/g, "")).join();
        };
    const contents = size >= LABELLED_SIZE ? contentsOf(chosenBlock(), shape, requestsDone()) : new Map();
    return (cell) => valueText(contents, shape, cell, size < 36 ? 2 : 3);
}

/** @param {Shape} shape */
function rowLengthField(shape) {
    const field = html("input", { id: `rows-${shape.id}`, type: "number", min: 1, value: shape.inner[0] ?? "", "aria-label": `Row length of ${shape.name}` });
    field.addEventListener("change", () => {
        shape.isGuessed = false;
        setRows(shape, field.valueAsNumber >= 1 ? [Math.floor(field.valueAsNumber)] : []);
        choose({});
    });
    return html("span", {}, ", rows of ", field, shape.isGuessed ? " (a guess)" : "");
}

/** @param {ArrayWindow} shown */
function captionOf({ shape, isPart }) {
    const elements = Math.floor(shape.count / shape.parts.length);
    const extents = shape.inner.length ? [Math.ceil(elements / volume(shape.inner)), ...shape.inner].join(" × ") : counted(elements, "element");
    const members = shape.parts.length > 1 ? `, each {${shape.parts.map(({ label }) => label).join(" ")}}` : "";
    const origin = shape.array.made ? `, allocated on line ${lineOf(shape.array.made)}` : "";
    const mayHaveRows = shape.isLoose && !shape.array.declared && elements > 3 && (shape.inner.length > 0 || view.array === shape.id);
    return html("figcaption", { class: "aside" }, html("b", {}, shape.name), ` ${extents}${members}${origin}${isPart ? ", in part" : ""}`, mayHaveRows ? rowLengthField(shape) : "");
}

/** @param {ArrayWindow} shown @param {number} size */
function drawArray(shown, size) {
    const { shape, bits, rows, columns } = shown, each = shape.parts.length, others = cellsOfOtherBlocks(shape), label = labelsOf(shown, size);
    const request = chosenBlock().requests[view.request];
    /** @type {Set<number>} the sectors that one chosen request moves */
    const moved = new Set();
    if (request?.array === shape.id && shape.array.space === "global") forEachLane(request, (_, offset) => moved.add(sectorAt(shape, offset)));
    const sectorOf = (/** @type {number} */ cell) => sectorAt(shape, shape.start + cell * shape.cellBytes);
    const isInside = (/** @type {number} */ cell) => cell >= 0 && cell < shape.count;
    const count = (/** @type {number} */ mask) => [...bits.values()].filter((its) => its & mask).length;
    return html("figure", {}, captionOf(shown), drawGrid({
        id: `array-${shape.id}`,
        description: `${shape.name}: ${count(IS_READ)} read, ${count(IS_WRITTEN)} written, ${count(IS_FAULTY)} at fault`,
        rows, columns, size, rowLength: shape.columns,
        plane: shape.inner.length > 1 ? shape.inner[shape.inner.length - 2] : Infinity,
        rowLabel: (row) => shape.inner.length ? indicesOf(row, shape.inner.slice(0, -1)).join() : rows.length > 1 ? `${(row * shape.columns) / each}` : "",
        columnLabel: (column) => column % each ? "" : `${!shape.inner.length && rows.length > 1 ? "+" : ""}${column / each}`,
        bits: (cell) => {
            const its = bits.get(cell) ?? others[cell] ?? 0;
            if (!isInside(cell)) return its ? its | IS_OUTSIDE : undefined;
            return its | (view.thread === ALL && moved.has(sectorOf(cell)) && !(its & (IS_READ | IS_WRITTEN)) ? IS_WASTED : 0);
        },
        label: (cell) => isInside(cell) ? label(cell) : "",
        group: (cell) => !isInside(cell) ? undefined : moved.has(sectorOf(cell)) ? -1 - sectorOf(cell) : each > 1 && !moved.size ? Math.floor(cell / each) : undefined,
        cursor: view.array === shape.id ? view.cell : undefined,
        first: shown.first,
        pick: (cell) => choose(cell === undefined ? { array: ALL } : { array: shape.id, cell }),
    }));
}

/** How tall the arrays stand when they are set side by side, as words are.
 * @param {ArrayWindow[]} windows @param {number} size @param {number} width */
function heightAt(windows, size, width) {
    const [INDICES, CAPTION, BETWEEN] = [36, 52, 20];
    let above = 0, tallest = 0, taken = 0;
    for (const { rows, columns } of windows) {
        const own = columns.length * size + INDICES;
        if (own > width) return Infinity;
        if (taken + own > width) [above, tallest, taken] = [above + tallest, 0, 0];
        taken += Math.max(own, 4 * INDICES) + BETWEEN;
        tallest = Math.max(tallest, rows.length * size + CAPTION);
    }
    return above + tallest;
}

/** The arrays of one memory are drawn to one scale: the largest that fits.
 * @param {ArrayWindow[]} windows @param {number} width @param {number} height */
function fittingSize(windows, width, height) {
    const least = windows.some(({ shape }) => shape.inner.length) ? 5 : Math.min(14, Math.floor(width / 36));
    let size = LARGEST_CELL;
    while (size > least && heightAt(windows, size, width) > height) size--;
    return size;
}

function showArrays() {
    const requests = chosenRequests(), width = byId("arrays").clientWidth;
    const rank = (/** @type {Shape} */ { array }) => array.pointers[0]?.[0] ?? Number.MAX_SAFE_INTEGER;
    const windows = [...shapesOf(chosenLaunch())].sort((a, b) => rank(a) - rank(b)).map((shape) => windowOn(shape, requests));
    const faulty = [...chosenLaunch().blocks.values()].flatMap((block) => block.steps).flatMap((step) => step.marks)[0];
    const order = new Set([chosenLaunch().arrays[faulty?.array]?.space, "global", "constant", "host", "shared"]);
    const spaces = [...order].map((space) => windows.filter(({ shape }) => shape.array.space === space)).filter((here) => here.length);
    const height = Math.max(640, innerHeight - 300);
    const sharesOf = (/** @type {number[]} */ needs) => needs.map((need) => need / needs.reduce((sum, each) => sum + each));
    const stacked = sharesOf(spaces.map((here) => heightAt(here, 5, Math.max(width, 600)))).map((share, i) => fittingSize(spaces[i], width, height * share));
    const abreast = sharesOf(spaces.map((here) => here.reduce((sum, { columns }) => sum + columns.length + 4, 0))).map((share, i) => fittingSize(spaces[i], width * share - 20, 0.7 * height));
    const isAbreast = !view.zoom && Math.min(...abreast) > Math.min(...stacked);
    const parts = spaces.map((here, i) => html("section", {}, html("h3", {}, `${here[0].shape.array.space} memory`),
        html("div", { class: "space" }, ...here.map((shown) => drawArray(shown, view.zoom ? LARGEST_CELL : (isAbreast ? abreast : stacked)[i])))));
    byId("arrays").className = isAbreast ? "abreast" : "";
    byId("arrays").replaceChildren(...(parts.length ? parts : [html("p", {}, "No access to an array was recorded in this launch.")]));
}

function showLegend() {
    /** @type {[number, string, boolean][]} */
    const keys = [
        [IS_READ, "read", true], [IS_WRITTEN, "written", true], [IS_READ | IS_WRITTEN, "both", true],
        [IS_NEAR, "the rest of the step", isPartOfStep()], [IS_NEAR, "other blocks", !isPartOfStep() && chosenLaunch().blocks.size > 1],
        [IS_WASTED, "moved for nothing", view.request !== ALL && view.thread === ALL],
        [IS_FAULTY, "race or stray access", chosenBlock().steps.some((step) => step.marks.length > 0)],
    ];
    byId("legend").replaceChildren(...keys.filter(([, , isDue]) => isDue).map(([bits, text]) => {
        const drawing = new Drawing();
        drawing.cell(1, 1, 14, bits);
        const hasSpots = bits === IS_FAULTY && document.querySelector(".picture .spot");
        if (hasSpots) drawing.cell(20, 4, CROSSED_SIZE - 1, bits);
        return html("span", {}, drawing.finish(hasSpots ? 30 : 16, 16), text);
    }));
}
