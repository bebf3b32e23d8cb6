// Making elements, and the grid of cells that both arrays and threads are drawn as. Text is only
// ever added as text.
/** @typedef {Record<string, string | number | boolean>} Attributes */

/** @template {Element} T @param {T} node @param {Attributes} attributes @param {(Node | string)[]} children */
function filled(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    node.append(...children);
    return node;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function html(tag, attributes, ...children) {
    return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
    return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Attributes} attributes @param {Choice} choice @param {(Node | string)[]} children */
function choiceButton(attributes, choice, ...children) {
    const button = html("button", attributes, ...children);
    button.addEventListener("click", () => choose(choice));
    return button;
}

/** What has happened to a cell, a bit each. */
const [IS_READ, IS_WRITTEN, IS_NEAR, IS_WASTED, IS_FAULTY, IS_OUTSIDE, IS_CURSOR] = [1, 2, 4, 8, 16, 32, 64];
const ACCESS_BITS = [IS_READ, IS_WRITTEN, IS_READ | IS_WRITTEN];
const [CROSSED_SIZE, LABELLED_SIZE] = [9, 26];

/** Squares and lines, gathered into one path for each class. */
class Drawing {
    constructor() {
        /** @type {Record<string, string>} bottom first */
        this.paths = { idle: "", near: "", read: "", write: "", wasted: "", group: "", outside: "", spot: "", halo: "", cross: "", cursor: "" };
        /** @type {Element[]} */
        this.texts = [];
    }

    /** @param {string} name @param {number} x @param {number} y @param {number} width @param {number} height */
    box(name, x, y, width, height = width) {
        this.paths[name] += `M${x} ${y}h${width}v${height}h${-width}z`;
    }

    /** @param {string} name @param {number} x @param {number} y @param {string | number} text */
    text(name, x, y, text) {
        const node = svg("text", { class: name, x, y }, String(text));
        this.texts.push(node);
        return node;
    }

    /** @param {number} x @param {number} y @param {number} size @param {number} bits @param {string} label */
    cell(x, y, size, bits, label = "") {
        const both = (bits & IS_READ) !== 0 && (bits & IS_WRITTEN) !== 0;
        this.box(bits & IS_OUTSIDE ? "outside" : bits & IS_READ ? "read" : bits & IS_WRITTEN ? "write" : bits & IS_NEAR ? "near" : "idle", x, y, size);
        const corner = size >= LABELLED_SIZE ? size * 0.35 : size;
        if (both) this.paths.write += `M${x + size} ${y + size}h${-corner}l${corner} ${-corner}z`;
        if (bits & IS_WASTED) this.paths.wasted += `M${x} ${y + size}l${size} ${-size}`;
        if (bits & IS_FAULTY && size < CROSSED_SIZE) this.box("spot", x, y, size);
        else if (bits & IS_FAULTY) {
            const arm = label ? 8 : size - 4, cross = `M${x + 2} ${y + 2}l${arm} ${arm}m0 ${-arm}l${-arm} ${arm}`;
            this.paths.halo += cross;
            this.paths.cross += cross;
        }
        if (bits & IS_CURSOR) for (const name of ["halo", "cursor"]) this.box(name, x, y, size);
        if (!label) return;
        const text = this.text(`value ${bits & IS_WRITTEN && !both ? "on-dark" : ""}`, x + size / 2, y + size / 2, label);
        if (label.length * 7.5 > size) text.setAttribute("style", `font-size: ${(1.6 * size) / label.length}px`);
    }

    /** @param {number} width @param {number} height */
    finish(width, height) {
        const paths = Object.entries(this.paths).filter(([, d]) => d).map(([name, d]) => svg("path", { class: name, d }));
        return svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, ...paths, ...this.texts);
    }
}

/**
 * @typedef {object} Grid
 * @property {string} id
 * @property {string} description
 * @property {number[]} rows  those that are shown, rising
 * @property {number[]} columns
 * @property {number} rowLength
 * @property {number} plane  the rows after which a little room is left
 * @property {number} size  of a cell
 * @property {(row: number) => string} rowLabel
 * @property {(column: number) => string} columnLabel
 * @property {(cell: number) => number | undefined} bits  nothing, for a cell that is not there
 * @property {(cell: number) => string} label
 * @property {(cell: number) => number | undefined} group  cells of one group are outlined together
 * @property {number | undefined} cursor
 * @property {number} first  where the keys begin
 * @property {(cell: number | undefined) => void} pick
 */

const GAP = 16;

/** @param {number[]} indices @param {number} start @param {number} size @param {number} plane */
function positionsOf(indices, start, size, plane) {
    let at = start - size;
    return indices.map((index, i) => (at += size + (i === 0 ? 0 : index > indices[i - 1] + 1 ? GAP : index % plane === 0 ? 6 : 0)));
}

/** Small cells have an index only now and then.
 * @param {number[]} indices @param {number} i @param {number} room  in cells */
function hasIndex(indices, i, room) {
    const every = 2 ** Math.ceil(Math.log2(Math.max(1, room)));
    return indices[i] % every === 0 || ((i === 0 || indices[i] > indices[i - 1] + 1) && (indices[i + 1] !== indices[i] + 1 || remainder(indices[i], every) <= every - room));
}

/** @param {Grid} grid @param {Drawing} drawing @param {number} cell @param {number} x @param {number} y */
function outlineGroup({ group, size, rowLength }, drawing, cell, x, y) {
    const own = group(cell), column = remainder(cell, rowLength);
    if (own === undefined) return;
    if (group(cell - rowLength) !== own) drawing.paths.group += `M${x} ${y}h${size}`;
    if (group(cell + rowLength) !== own) drawing.paths.group += `M${x} ${y + size}h${size}`;
    if (column === 0 || group(cell - 1) !== own) drawing.paths.group += `M${x} ${y}v${size}`;
    if (column === rowLength - 1 || group(cell + 1) !== own) drawing.paths.group += `M${x + size} ${y}v${size}`;
}

/** @param {Grid} grid @param {KeyboardEvent} event */
function moveInGrid({ id, cursor, first, rowLength, bits, pick }, event) {
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -rowLength, ArrowDown: rowLength, Enter: 0 };
    const move = moves[event.key];
    if (event.key === "Escape") pick(undefined);
    if (move === undefined || event.altKey) return;
    event.preventDefault();
    const cell = cursor === undefined ? first : cursor + move;
    if (bits(cell) !== undefined) pick(cell);
    byId(id).querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {Grid} grid */
function drawGrid(grid) {
    const { rows, columns, size, rowLength } = grid;
    const widest = (/** @type {string[]} */ labels) => 6.6 * Math.max(0, ...labels.map((label) => label.length));
    const left = Math.ceil(widest(rows.map(grid.rowLabel))) + 7, top = 18, drawing = new Drawing();
    const xs = positionsOf(columns, left, size, Infinity), ys = positionsOf(rows, top, size, grid.plane);
    const columnRoom = (widest(columns.map(grid.columnLabel)) + (size < LABELLED_SIZE ? 8 : 0)) / size;
    columns.forEach((column, i) => {
        if (hasIndex(columns, i, columnRoom)) drawing.text("index", xs[i] + size / 2, top - 9, grid.columnLabel(column));
        if (column > columns[i - 1] + 1) drawing.text("index", xs[i] - GAP / 2, top + size / 2, "…");
    });
    rows.forEach((row, j) => {
        if (hasIndex(rows, j, (size < 14 ? 24 : 14) / size)) drawing.text("index left", left - 5, ys[j] + size / 2, grid.rowLabel(row));
        if (row > rows[j - 1] + 1) drawing.text("index", left + size / 2, ys[j] - GAP / 2, "⋮");
        columns.forEach((column, i) => {
            const cell = row * rowLength + column, bits = grid.bits(cell);
            if (bits === undefined) return;
            drawing.cell(xs[i], ys[j], size, bits | (cell === grid.cursor ? IS_CURSOR : 0), size >= LABELLED_SIZE ? grid.label(cell) : "");
            outlineGroup(grid, drawing, cell, xs[i], ys[j]);
        });
    });
    const image = drawing.finish((lastOf(xs) ?? left) + size + 8, (lastOf(ys) ?? top) + size + 3);
    const picture = html("div", { id: grid.id, class: "picture", tabindex: 0, role: "application", "aria-label": grid.description }, image);
    picture.addEventListener("keydown", (event) => moveInGrid(grid, event));
    picture.addEventListener("click", ({ clientX, clientY }) => {
        const corner = image.getBoundingClientRect();
        const under = (/** @type {number[]} */ starts, /** @type {number} */ at) => starts.findIndex((start) => at >= start && at < start + size);
        const cell = rows[under(ys, clientY - corner.top)] * rowLength + columns[under(xs, clientX - corner.left)];
        if (!Number.isNaN(cell) && grid.bits(cell) !== undefined) grid.pick(cell === grid.cursor ? undefined : cell);
    });
    return picture;
}

/** @param {number} count */
function upTo(count) {
    return Array.from({ length: count }, (_, index) => index);
}
