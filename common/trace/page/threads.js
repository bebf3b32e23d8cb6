// The chosen block's threads in their own shape, with each warp outlined.

/** What each thread does: to the chosen element if there is one, else to anything. */
function bitsOfThreads() {
    const bits = new Uint8Array(volume(chosenLaunch().block));
    const shape = shapesOf(chosenLaunch())[view.array];
    if (shape) {
        forEachTouch(shape, chosenSteps().flatMap((step) => step.requests), (cell, thread, access) => {
            if (cell === view.cell) bits[thread] |= ACCESS_BITS[access];
        });
    } else {
        for (const request of chosenRequests())
            forEachLane(request, (thread) => (bits[thread] |= isChosenThread(thread) ? ACCESS_BITS[request.access] : 0));
    }
    for (const { thread, other, array, offset } of shape ? chosenSteps().flatMap((step) => step.marks) : chosenMarks()) {
        if (shape && (array !== shape.id || cellAt(shape, offset) !== view.cell)) continue;
        bits[thread] |= IS_FAULTY;
        if (other?.[0] === view.block) bits[other[1]] |= IS_FAULTY;
    }
    return bits;
}

function showThreads() {
    const launch = chosenLaunch(), [width, height, depth] = launch.block, count = volume(launch.block);
    const isFolded = height * depth === 1 || width > 64, isLong = count / width > 64;
    const rowLength = isFolded || isLong ? Math.min(count, count <= 64 ? 16 : WARP_SIZE) : width;
    const rows = upTo(Math.ceil(count / rowLength)), bits = bitsOfThreads(), shape = shapesOf(launch)[view.array];
    const heading = `Threads of block ${indexText(view.block, launch.grid)}`;
    const aside = shape ? ` and what they do to ${cellName(shape, view.cell)}` : count > WARP_SIZE ? " with each warp outlined" : "";
    byId("threads-heading").replaceChildren(heading, html("span", { class: "aside" }, aside));
    byId("threads").replaceChildren(drawGrid({
        id: "thread-grid", description: heading, rows, columns: upTo(rowLength), rowLength,
        plane: rowLength === width && depth > 1 ? height : Infinity,
        size: Math.max(7, Math.floor(Math.min(32, (byId("threads").clientWidth - 50) / rowLength, 230 / rows.length))),
        rowLabel: (row) => rows.length === 1 ? "" : rowLength !== width ? `${row * rowLength}` : depth > 1 ? `z${Math.floor(row / height)} y${row % height}` : `y ${row}`,
        columnLabel: (column) => rows.length === 1 ? "" : rowLength === width ? `${column ? "" : "x "}${column}` : `+${column}`,
        bits: (thread) => bits[thread],
        label: (thread) => indexText(thread, launch.block).replace(/[()]/g, ""),
        group: (thread) => thread >= 0 && thread < count ? Math.floor(thread / WARP_SIZE) : undefined,
        cursor: view.thread === ALL ? undefined : view.thread,
        first: Math.max(0, view.warp) * WARP_SIZE,
        pick: (thread) => choose(thread === undefined ? { thread: ALL, warp: ALL } : { thread }),
    }));
}
