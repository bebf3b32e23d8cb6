// One request of a warp from close by: the sectors that it moves, or the banks that it queues at.

/** Each word that it touches, counted from the start of a row of banks, with the lanes that do.
 * @param {WarpRequest} request @param {Shape} shape */
function wordsOf(request, shape) {
    /** @type {Map<number, number[]>} */
    const words = new Map();
    forEachLane(request, (thread, offset) => {
        for (let done = 0; done < request.size; done += BANK_BYTES) {
            const word = Math.floor((shape.array.alignment + offset + done) / BANK_BYTES);
            words.set(word, [...(words.get(word) ?? []), thread % WARP_SIZE]);
        }
    });
    return words;
}

/** @param {WarpRequest} request */
function bytesUsed(request) {
    return distinctOffsets(request).length * request.size;
}

/** How many times dearer it is than it might be. Of equals, one in global memory has more to show.
 * @param {WarpRequest} request */
function wasteOf(request) {
    const { space } = chosenLaunch().arrays[request.array];
    if (space === "shared") return request.cost + 0.99;
    return space === "global" ? request.cost / Math.ceil(bytesUsed(request) / SECTOR_BYTES) : 0;
}

/** @param {WarpRequest} request @param {Shape} shape */
function drawSectors(request, shape) {
    const [WORD, WORDS, ACROSS, ROW] = [11, SECTOR_BYTES / BANK_BYTES, 4, 32];
    const words = wordsOf(request, shape), drawing = new Drawing(), pitch = WORD * WORDS + 10;
    const sectors = [...new Set([...words.keys()].map((word) => Math.floor(word / WORDS)))].sort((a, b) => a - b);
    sectors.forEach((sector, i) => {
        const x = 2 + (i % ACROSS) * pitch, y = 16 + Math.floor(i / ACROSS) * ROW;
        for (const word of upTo(WORDS)) drawing.cell(x + word * WORD, y, WORD, words.has(sector * WORDS + word) ? ACCESS_BITS[request.access] : IS_WASTED);
        drawing.box("group", x, y, WORD * WORDS, WORD);
        const name = cellName({ ...shape, name: "" }, Math.max(0, cellAt(shape, sector * SECTOR_BYTES - shape.array.alignment)));
        drawing.text("index", x + (WORD * WORDS) / 2, y - 8, name && `from ${name}`);
    });
    return drawing.finish(ACROSS * pitch, Math.ceil(sectors.length / ACROSS) * ROW);
}

/** @param {WarpRequest} request @param {Shape} shape */
function drawBanks(request, shape) {
    const SIZE = 13, drawing = new Drawing(), words = [...wordsOf(request, shape).keys()];
    const depths = upTo(BANKS).map((bank) => words.filter((word) => word % BANKS === bank).length);
    const deepest = Math.max(...depths), height = Math.min(SIZE, 160 / deepest);
    drawing.text("index left", 27, 8, "bank");
    depths.forEach((depth, bank) => {
        const x = 32 + bank * SIZE;
        if (bank % 4 === 0) drawing.text("index", x + SIZE / 2, 8, bank);
        if (depth === 0) drawing.box("idle", x, 17, SIZE, height);
        for (const word of upTo(depth)) drawing.box(request.access === READ ? "read" : "write", x, 17 + word * height, SIZE, height);
    });
    return drawing.finish(34 + BANKS * SIZE, 20 + deepest * height);
}

/** @param {WarpRequest} request @param {Shape} shape @returns {[string, string, Element | string]} */
function costOf(request, shape) {
    const { cost, size } = request, used = bytesUsed(request);
    if (shape.array.space === "global")
        return [counted(cost, "sector"), `Memory moves in sectors of 32 bytes. Of these ${cost * SECTOR_BYTES} bytes, the warp uses ${used}.`, drawSectors(request, shape)];
    if (shape.array.space !== "shared")
        return [used === size ? "One address" : `${used / size} addresses`, "Constant memory serves one address at a time.", ""];
    const wide = size > BANK_BYTES ? ` Accesses of ${size} bytes are served a part of the warp at a time, and only words of one part conflict.` : "";
    return [cost ? counted(cost, "bank conflict") : "No bank conflict", `Each box is a word that the warp asks for. A bank serves one word a pass.${wide}`, drawBanks(request, shape)];
}

function showCosts() {
    const requests = chosenRequests(), wastes = requests.map(wasteOf);
    const request = requests[wastes.indexOf(Math.max(...wastes))];
    if (!request) return byId("costs").replaceChildren();
    const shape = shapesOf(chosenLaunch())[request.array], [heading, explanation, picture] = costOf(request, shape);
    const what = `warp ${request.warp} ${VERBS[request.access]} ${shape.name} on line ${lineOf(request.place)}`;
    const which = Math.max(...wastes) > 1 ? "The most wasteful" : "One";
    const link = choiceButton({ id: "costliest", class: "link" }, { warp: request.warp, request: request.order }, what);
    byId("costs").replaceChildren(
        html("h2", {}, heading),
        view.request === ALL ? html("p", {}, requests.length > 1 ? `${which} of ${counted(requests.length, "request")}: ` : "The only request: ", link) : html("p", {}, `When ${what}`),
        picture, html("p", { class: "aside" }, explanation));
}
