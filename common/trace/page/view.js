// What the reader has chosen, and which requests and faults that selects.

const ALL = -1;

/** A choice that is ALL leaves nothing out. `request` is one's `order`. */
const view = { launch: 0, block: 0, step: 0, warp: ALL, thread: ALL, place: ALL, request: ALL, array: ALL, cell: 0, labels: 0, zoom: 0 };

/** @typedef {Partial<typeof view>} Choice */

function chosenLaunch() {
    return LAUNCHES[view.launch];
}

/** @returns {Block} */
function chosenBlock() {
    return chosenLaunch().blocks.get(view.block) ?? { number: 0, steps: [newStep(0, true)], requests: [] };
}

function chosenSteps() {
    const { steps } = chosenBlock();
    return view.step === ALL ? steps : [steps[view.step]];
}

/** @param {number} thread */
function isChosenThread(thread) {
    return view.thread === ALL ? view.warp === ALL || Math.floor(thread / WARP_SIZE) === view.warp : thread === view.thread;
}

/** Those of the chosen steps in which a chosen thread takes part. */
function requestsOfThreads() {
    return chosenSteps().flatMap((step) => step.requests).filter(({ warp, lanes }) =>
        view.warp === ALL || (warp === view.warp && (view.thread === ALL || (lanes >>> view.thread % WARP_SIZE) & 1)));
}

function chosenRequests() {
    return requestsOfThreads().filter(({ place, order }) =>
        view.request === ALL ? view.place === ALL || place === view.place : order === view.request);
}

/** A race belongs to both of its threads. */
function marksOfThreads() {
    return chosenSteps().flatMap((step) => step.marks).filter(({ thread, other }) =>
        isChosenThread(thread) || (other?.[0] === view.block && isChosenThread(other[1])));
}

function chosenMarks() {
    const line = view.request === ALL ? view.place : chosenBlock().requests[view.request].place;
    return marksOfThreads().filter(({ place, other }) => line === ALL || place === line || other?.[2] === line);
}

/** How many of the block's requests have happened by the end of what is shown. */
function requestsDone() {
    const { requests } = chosenBlock();
    if (view.request !== ALL) return view.request + 1;
    return requests.filter(({ step }) => view.step === ALL || step <= view.step).length;
}

/** Drops whatever the wider choices rule out; the address may have been typed by hand. */
function settleView() {
    if (!LAUNCHES[view.launch]) view.launch = 0;
    const launch = chosenLaunch();
    if (!launch.blocks.has(view.block)) [view.block = 0] = launch.blocks.keys();
    view.step = Math.max(ALL, Math.min(view.step, chosenBlock().steps.length - 1));
    if (view.thread < 0 || view.thread >= volume(launch.block)) view.thread = ALL;
    if (view.thread !== ALL) view.warp = Math.floor(view.thread / WARP_SIZE);
    if (view.warp < 0 || view.warp * WARP_SIZE >= volume(launch.block)) view.warp = ALL;
    const requests = requestsOfThreads();
    if (![...requests, ...marksOfThreads()].some(({ place }) => place === view.place)) view.place = ALL;
    if (!requests.some(({ order }) => order === view.request)) view.request = ALL;
    if (!launch.arrays[view.array]) view.array = ALL;
}

/** @param {Choice} choice */
function choose(choice) {
    Object.assign(view, choice);
    settleView();
    document.dispatchEvent(new Event("chosen"));
}

function viewAsAddress() {
    return `#${Object.entries(view).filter(([key, value]) => value !== ALL || key === "step").map((pair) => pair.join("=")).join("&")}`;
}

/** @returns {Choice} */
function viewInAddress() {
    const pairs = [...new URLSearchParams(location.hash.slice(1))].filter(([key, text]) => key in view && /^-?\d{1,15}$/.test(text));
    return Object.fromEntries(pairs.map(([key, text]) => [key, Number(text)]));
}

/** Such as "thread (3,1) of block 2". */
function chosenThreadsText() {
    const { block, grid } = chosenLaunch();
    const part = view.thread !== ALL ? `thread ${indexText(view.thread, block)} of ` : view.warp !== ALL ? `warp ${view.warp} of ` : "";
    return `${part}block ${indexText(view.block, grid)}`;
}
