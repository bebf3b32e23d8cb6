// How an array's bytes are laid out as cells, what each cell is called, and what it holds.
/**
 * @typedef {object} Shape  A cell is a number, or a whole struct if its members differ in size.
 * @property {number} id
 * @property {LoggedArray} array
 * @property {string} name
 * @property {number} start  the offset of its first element
 * @property {number} cellBytes
 * @property {NumberType[]} parts  the cells of one element
 * @property {number} count  of cells
 * @property {number[]} inner  all extents but the outermost; none for a vector
 * @property {number} columns  cells in a row of the picture
 * @property {boolean} isLoose  nothing declares its rows, so the reader may set them
 * @property {boolean} isGuessed
 */

const MOST_PARTS = 8;

/** The row length by which most neighbouring threads, or else rounds of a loop, lie apart. In a
 * flat launch an array has rows only if its size is the product of two arguments.
 * @param {Launch} launch @param {number} id @param {number} elementBytes @param {number} count */
function guessRowLength(launch, id, elementBytes, count) {
    const [width, height] = launch.block;
    const [block] = launch.blocks.values();
    const { sizes } = launch, isFlat = height === 1 && launch.grid[1] === 1;
    const factors = sizes.includes(count) ? [] : sizes.filter((size) => sizes.includes(count / size));
    if (!block || (isFlat && factors.length === 0)) return 0;
    /** @type {Map<number, number[]>} the offsets of each thread's first two accesses on each line */
    const seen = new Map();
    for (const request of block.requests.filter(({ array }) => array === id))
        forEachLane(request, (thread, offset) => {
            const key = (request.place * 3 + request.access) * 2048 + thread;
            const offsets = seen.get(key) ?? [];
            if (offsets.length < 2) seen.set(key, [...offsets, offset]);
        });
    /** @type {Map<number, number>} */
    const votes = new Map();
    for (const [key, [first, second]] of seen) {
        const right = ((key % 2048) + 1) % width ? seen.get(key + 1)?.[0] : undefined;
        [seen.get(key + width)?.[0], right, second].forEach((other, rank) => {
            const stride = Math.abs((other ?? first) - first) / elementBytes;
            if (Number.isInteger(stride) && stride > 1 && stride < count && (isFlat ? factors.includes(stride) : count % stride === 0))
                votes.set(stride, (votes.get(stride) ?? 0) + (rank < 2 ? 8 : 1));
        });
    }
    return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? lastOf(factors) ?? 0;
}

/** @param {Shape} shape @param {number[]} inner */
function setRows(shape, inner) {
    const elements = shape.count / shape.parts.length;
    const wrap = Math.max(1, Math.floor((shape.count <= 128 ? 16 : 32) / shape.parts.length));
    shape.inner = inner;
    shape.columns = (inner.length ? lastOf(inner) : elements > wrap ? wrap : Math.min(wrap, Math.ceil(elements) || 1)) * shape.parts.length;
}

/** @param {Launch} launch @param {LoggedArray} array @param {number} id @returns {Shape} */
function shapeOf(launch, array, id) {
    // Shared memory is often declared as bytes, and then used as something else.
    const isRaw = array.element?.bytes === 1 && array.type.bytes > 1 && (array.space === "shared" || array.type.kind === "real");
    const { element, extents } = isRaw ? { element: undefined, extents: undefined } : array;
    const { bytes, numbers } = element ?? { bytes: array.type.bytes, numbers: [array.type] };
    const isEven = numbers.length <= MOST_PARTS && numbers.length > 0 && numbers.every((number, i) =>
        number.bytes * numbers.length === bytes && (number.offset ?? 0) === i * number.bytes);
    const parts = isEven ? numbers : [{ bytes, kind: "struct" }];
    const start = array.start ?? 0;
    const count = Math.ceil((array.bytes - start) / parts[0].bytes);
    const name = array.name ?? `array${id + 1}`;
    const declared = array.pitch % bytes === 0 && array.pitch ? [array.pitch / bytes] : (extents ?? []).slice(1);
    const isLoose = declared.length === 0 && count > parts.length;
    const guess = isLoose && !(array.declared && array.extents?.length) ? guessRowLength(launch, id, bytes, count / parts.length) : 0;
    const shape = { id, array, name, start, cellBytes: parts[0].bytes, parts, count, inner: [], columns: 1, isLoose, isGuessed: guess > 0 };
    setRows(shape, guess ? [guess] : declared.map((extent) => extent || 1));
    return shape;
}

/** @type {Map<Launch, Shape[]>} */
const SHAPES = new Map();

/** @param {Launch} launch */
function shapesOf(launch) {
    const shapes = SHAPES.get(launch) ?? launch.arrays.map((array, id) => shapeOf(launch, array, id));
    SHAPES.set(launch, shapes);
    return shapes;
}

/** @param {Shape} shape @param {number} offset */
function cellAt(shape, offset) {
    return Math.floor((offset - shape.start) / shape.cellBytes);
}

/** @param {Shape} shape @param {number} offset @param {number} size @param {(cell: number) => void} visit */
function forEachCell(shape, offset, size, visit) {
    for (let cell = cellAt(shape, offset), last = cellAt(shape, offset + size - 1); cell <= last; cell++) visit(cell);
}

/** Never negative, unlike `%`.
 * @param {number} number @param {number} divisor */
function remainder(number, divisor) {
    return ((number % divisor) + divisor) % divisor;
}

/** @param {number} number @param {number[]} inner */
function indicesOf(number, inner) {
    const indices = [number];
    for (const extent of [...inner].reverse()) indices.splice(0, 1, Math.floor(indices[0] / extent), remainder(indices[0], extent));
    return indices;
}

/** Such as a[2][3].re
 * @param {Shape} shape @param {number} cell */
function cellName(shape, cell) {
    const element = Math.floor(cell / shape.parts.length);
    const label = shape.parts[remainder(cell, shape.parts.length)].label ?? "";
    if (shape.array.extents?.length === 0 && element === 0 && shape.count === shape.parts.length) return shape.name + label;
    const name = /[ *]/.test(shape.name) ? `(${shape.name})` : shape.name;
    return `${name}[${indicesOf(element, shape.inner).join("][")}]${label}`;
}

/** The bytes in hex that a block knows of after its first `done` requests. What it first reads later
 * is taken to be there already.
 * @param {Block} block @param {Shape} shape @param {number} done */
function contentsOf(block, shape, done) {
    /** @type {Map<number, string>} */
    const contents = new Map();
    for (const request of block.requests) {
        const { bytes, size, order, access } = request;
        if (request.array !== shape.id || !bytes) continue;
        distinctOffsets(request).forEach((own, index) => {
            const offset = request.first + own;
            for (let i = 0; i < size; i++)
                if (order < done || !contents.has(offset + i))
                    contents.set(offset + i, order < done || access === READ ? bytes.slice(2 * (index * size + i), 2 * (index * size + i + 1)) : "");
        });
    }
    return contents;
}

/** @param {bigint} bits @param {NumberType} type */
function realOf(bits, { kind, bytes }) {
    const view = new DataView(new ArrayBuffer(8));
    view.setBigUint64(0, bits << BigInt(64 - 8 * bytes));
    if (bytes === 8) return view.getFloat64(0);
    if (bytes === 4 || kind === "bfloat") return view.getFloat32(0);
    const half = Number(bits), exponent = (half >> 10) & 31, fraction = (half & 1023) / 1024;
    const size = exponent === 31 ? (fraction ? NaN : Infinity) : (fraction + Math.sign(exponent)) * 2 ** (Math.max(exponent, 1) - 15);
    return half >> 15 ? -size : size;
}

/** "" if it is not known, and "?" if nobody has written it.
 * @param {Map<number, string>} contents @param {Shape} shape @param {number} cell @param {number} digits */
function valueText(contents, shape, cell, digits) {
    const type = shape.parts[remainder(cell, shape.parts.length)];
    if (type.bytes > 8 || type.kind === "struct") return "";
    let hex = "";
    for (let i = 0; i < type.bytes; i++) hex = (contents.get(shape.start + cell * type.bytes + i) ?? "") + hex;
    if (hex.length < 2 * type.bytes || hex.includes("?")) return hex.includes("?") ? "?" : "";
    const bits = BigInt(`0x${hex}`);
    if (type.kind === "real" || type.kind === "bfloat") {
        const value = realOf(bits, type);
        const whole = Math.abs(value) < 1e5 ? Math.trunc(Math.abs(value)).toString().length : 0;
        return String(Number(value.toPrecision(Math.max(digits, whole))));
    }
    return type.kind === "bits" ? `0x${bits.toString(16)}` : String(type.kind === "signed" ? BigInt.asIntN(8 * type.bytes, bits) : bits);
}
