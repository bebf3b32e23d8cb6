// The recorder's log, sorted into launches, blocks and steps. sim/recorder/log.h has its format.
/**
 * @typedef {[number, number, number]} Dim
 * @typedef {{file: string, line: number}} Place
 * @typedef {{label?: string, offset?: number, bytes: number, kind: string}} NumberType
 *
 * @typedef {object} LoggedArray
 * @property {string} space
 * @property {number} bytes
 * @property {number} alignment  of its first byte, within a row of banks
 * @property {number} pitch
 * @property {[number, number][]} pointers  the arguments that point into it
 * @property {NumberType} type  as PTX reads it
 * @property {string} [name]
 * @property {number} [made]
 * @property {boolean} declared  a grader gave its shape
 * @property {number} [start]
 * @property {{bytes: number, numbers: NumberType[]}} [element]
 * @property {number[]} [extents]
 *
 * @typedef {object} WarpRequest
 * @property {number} order  within its block
 * @property {number} step
 * @property {number} warp
 * @property {number} place
 * @property {number} array
 * @property {number} access
 * @property {number} size
 * @property {number} lanes
 * @property {number} first  the offset of its first lane
 * @property {number[]} offsets  of each lane, from there
 * @property {number} cost
 * @property {string} [bytes]
 *
 * @typedef {object} Mark
 * @property {number} block
 * @property {number} step
 * @property {number} thread
 * @property {number} place
 * @property {string} fault
 * @property {number} access
 * @property {number} array
 * @property {number} offset
 * @property {[number, number, number, number]} [other]  its block, thread, place and access
 *
 * @typedef {object} Step  all that a block does between two barriers
 * @property {WarpRequest[]} requests
 * @property {Mark[]} marks
 * @property {number} from  the barrier's place, or 0 at the kernel's start
 * @property {number} to  likewise, or 0 at its end
 * @property {boolean} isPartial
 *
 * @typedef {{number: number, steps: Step[], requests: WarpRequest[]}} Block
 *
 * @typedef {object} Launch
 * @property {number} number
 * @property {string} kernel
 * @property {string} call
 * @property {Dim} grid
 * @property {Dim} block
 * @property {number} place
 * @property {number[]} sizes
 * @property {LoggedArray[]} arrays
 * @property {Map<number, Block>} blocks
 * @property {boolean} hasMoreMarks
 *
 * @typedef {object} Finding
 * @property {string} title
 * @property {string} report
 * @property {{launch: Launch, block: Block, step: number, thread: number, mark?: Mark}} [at]
 */

const WARP_SIZE = 32;
const [READ, WRITE] = [0, 1]; // and 2 for an atomic
const VERBS = ["reads", "writes", "atomically updates"];

/** @type {{events: any[], sources: Record<string, Record<string, string>>, launches: number}} */
const LOG = JSON.parse(document.getElementById("log")?.textContent ?? "");

/** @type {Map<number, Place>} */
const PLACES = new Map();
/** @type {{lanes: number, offsets: number[]}[]} */
const PATTERNS = [];
/** @type {Launch[]} */
const LAUNCHES = [];
/** @type {Finding[]} */
const FINDINGS = [];

/** @template T @param {T[]} list */
function lastOf(list) {
    return list[list.length - 1];
}

/** @param {number} from @param {boolean} isPartial @returns {Step} */
function newStep(from, isPartial) {
    return { requests: [], marks: [], from, to: 0, isPartial };
}

/** A block that was not recorded appears once it has a fault.
 * @param {number} number @param {boolean} isRecorded */
function blockNumbered(number, isRecorded = false) {
    const { blocks } = lastOf(LAUNCHES);
    const block = blocks.get(number) ?? { number, steps: [newStep(0, !isRecorded)], requests: [] };
    blocks.set(number, block);
    return block;
}

/** @param {[number, number, number, number, number, number, number, number, number, string?]} fields */
function addRequest([number, warp, place, array, access, size, first, pattern, cost, bytes]) {
    const { steps, requests } = blockNumbered(number), { lanes, offsets } = PATTERNS[pattern];
    const request = { order: requests.length, step: steps.length - 1, warp, place, array, access, size, lanes, first, offsets, cost, bytes };
    requests.push(request);
    lastOf(steps).requests.push(request);
}

/** @param {{kind: string, place: number, summary: string, report: string, block?: number, thread: number}} event */
function addFinding({ kind, place, summary, report, block: number, thread }) {
    /** @type {Finding} */
    const finding = { title: `${place ? `Line ${lineOf(place)}: ` : ""}${summary} [${kind}]`, report };
    if (number !== undefined) {
        const block = blockNumbered(number);
        const mark = lastOf(lastOf(block.steps).marks);
        const isIts = mark?.thread === thread && mark.place === place;
        finding.at = { launch: lastOf(LAUNCHES), block, step: block.steps.length - 1, thread, mark: isIts ? mark : undefined };
    }
    FINDINGS.push(finding);
}

function readLog() {
    let call = "";
    for (const event of LOG.events) {
        if (Array.isArray(event)) addRequest(/** @type {any} */ (event));
        else if (event.is === "place") PLACES.set(event.id, event);
        else if (event.is === "pattern") PATTERNS[event.id] = event;
        else if (event.is === "call") call = event.text;
        else if (event.is === "launch") LAUNCHES.push({ ...event, call, arrays: [], blocks: new Map(), hasMoreMarks: false });
        else if (event.is === "array") lastOf(LAUNCHES).arrays.push(event);
        else if (event.is === "block") blockNumbered(event.block, true);
        else if (event.is === "cut") lastOf(blockNumbered(event.block).steps).isPartial = true;
        else if (event.is === "end") lastOf(LAUNCHES).hasMoreMarks = event.more;
        else if (event.is === "finding") addFinding(event);
        else if (event.is === "failure") FINDINGS.push({ title: `The grader: ${event.what}`, report: event.details });
        else if (event.is === "barrier") {
            const { steps } = blockNumbered(event.block);
            lastOf(steps).to = event.place;
            steps.push(newStep(event.place, false));
        } else if (event.is === "mark") {
            const { steps } = blockNumbered(event.block);
            lastOf(steps).marks.push({ ...event, step: steps.length - 1 });
        }
    }
}

/** @param {number} place */
function lineOf(place) {
    return PLACES.get(place)?.line ?? 0;
}

/** @param {WarpRequest} request @param {(thread: number, offset: number) => void} visit */
function forEachLane({ warp, lanes, first, offsets }, visit) {
    for (let lane = 0, index = 0; lane < WARP_SIZE; lane++)
        if ((lanes >>> lane) & 1) visit(warp * WARP_SIZE + lane, first + offsets[index++]);
}

/** @type {Map<number[], number[]>} */
const DISTINCT_OFFSETS = new Map();

/** @param {WarpRequest} request */
function distinctOffsets({ offsets }) {
    const distinct = DISTINCT_OFFSETS.get(offsets) ?? [...new Set(offsets)];
    DISTINCT_OFFSETS.set(offsets, distinct);
    return distinct;
}

/** @param {number[]} extents */
function volume(extents) {
    return extents.reduce((product, extent) => product * extent, 1);
}

/** A thread's or a block's index, as findings write it.
 * @param {number} number @param {Dim} shape */
function indexText(number, [width, height, depth]) {
    const [x, y, z] = [number % width, Math.floor(number / width) % height, Math.floor(number / width / height)];
    return depth > 1 ? `(${x},${y},${z})` : height > 1 ? `(${x},${y})` : `${x}`;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
