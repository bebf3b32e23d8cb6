// The source, with what the chosen threads do on each line.

/** The whole of each function that the launch has a line in, as far as the page has its text.
 * @param {Record<string, string>} text @param {number[]} used */
function linesToShow(text, used) {
    const shown = new Set(used);
    for (const line of used) {
        for (let at = line; at - 1 in text && !/^\w/.test(text[at]); at--) shown.add(at - 1);
        for (let at = line; at + 1 in text && !/^}|^\w.*}\s*$/.test(text[at]); at++) shown.add(at + 1);
    }
    return [...shown].sort((a, b) => a - b);
}

/** @param {WarpRequest[]} requests  of one array */
function costText(requests) {
    const { space } = chosenLaunch().arrays[requests[0].array];
    const costs = [...new Set(requests.map(({ cost }) => cost))], least = Math.min(...costs), most = Math.max(...costs);
    if (space === "shared") return most ? `${least < most ? "up to " : ""}${counted(most, "bank conflict")}` : "";
    return space === "global" ? `${least < most ? `${least} to ` : ""}${counted(most, "sector")}` : "";
}

/** @param {WarpRequest[]} requests @param {Mark[]} marks  of all lines @param {number} place */
function tagsOf(requests, marks, place) {
    const shapes = shapesOf(chosenLaunch());
    const tags = [...new Set(requests.map(({ array, access }) => array * 3 + access))].map((key) => {
        const alike = requests.filter(({ array, access }) => array * 3 + access === key), cost = costText(alike);
        return html("span", { class: `tag ${key % 3 === READ ? "read" : "write"}` },
            `${VERBS[key % 3]} ${shapes[alike[0].array].name}${cost && `: ${cost}${alike.length > 1 ? " a request" : ""}`}`);
    });
    const faults = marks.flatMap(({ place: own, other }) => {
        if (!other) return own === place ? ["stray access"] : [];
        if (own === other[2]) return own === place ? ["threads race on this line"] : [];
        return own === place || other[2] === place ? [`races with line ${lineOf(own === place ? other[2] : own)}`] : [];
    });
    return [...tags, ...[...new Set(faults)].map((fault) => html("span", { class: "tag fault" }, `✕ ${fault}`))];
}

/** @param {number} number @param {string} text @param {number} place  or ALL @param {WarpRequest[]} requests @param {Mark[]} marks */
function sourceLine(number, text, place, requests, marks) {
    const tags = tagsOf(requests.filter((request) => request.place === place), marks, place);
    const isActive = tags.length > 0, isFaulty = tags.some((tag) => tag.classList.contains("fault"));
    const step = chosenBlock().steps[view.step];
    if (step?.from === place) tags.push(html("span", { class: "tag" }, "▼ the step starts at this barrier"));
    if (step?.to === place) tags.push(html("span", { class: "tag" }, "▲ the step ends at this barrier"));
    const indent = `padding-left: ${text.replace(/\t/g, "    ").search(/\S|$/)}ch`;
    const parts = [html("span", {}, `${number}`), html("code", { style: indent }, text.trim()), tags.length ? html("span", { class: "tags", style: indent }, ...tags) : ""];
    if (!isActive) return html("div", { class: `line ${tags.length ? "edge" : ""}` }, ...parts);
    const isChosen = place === (chosenBlock().requests[view.request]?.place ?? view.place);
    const attributes = { id: `place-${place}`, class: `line active ${isChosen ? "chosen" : ""} ${isFaulty ? "faulty" : ""}`, "aria-pressed": isChosen };
    return choiceButton(attributes, { place: isChosen ? ALL : place, request: ALL }, ...parts);
}

function showSource() {
    const launch = chosenLaunch(), requests = requestsOfThreads(), marks = marksOfThreads(), box = byId("source");
    const used = new Set([launch.place]);
    for (const { to, requests: all, marks: faults } of [...launch.blocks.values()].flatMap((block) => block.steps)) {
        used.add(to);
        for (const { place } of all) used.add(place);
        for (const { place, other } of faults) used.add(place).add(other?.[2] ?? 0);
    }
    const places = [...PLACES].filter(([id]) => used.has(id)), scrolled = box.scrollTop;
    box.replaceChildren(...[...new Set(places.map(([, { file }]) => file))].flatMap((file) => {
        const ids = new Map(places.filter(([, place]) => place.file === file).map(([id, { line }]) => [line, id]));
        const text = LOG.sources[file] ?? {}, lines = linesToShow(text, [...ids.keys()]);
        return [html("p", { class: "aside" }, file), ...lines.flatMap((line, i) => [
            line > lines[i - 1] + 1 ? html("div", { class: "line" }, html("span", {}, "⋮")) : "",
            sourceLine(line, text[line] ?? "", ids.get(line) ?? ALL, requests, marks)])];
    }));
    box.scrollTop = scrolled;
    const line = /** @type {HTMLElement | null} */ (box.querySelector(".chosen") ?? box.querySelector(".faulty") ?? box.querySelector(".active, .edge"));
    if (line && (line.offsetTop < scrolled || line.offsetTop + line.offsetHeight > scrolled + box.clientHeight))
        box.scrollTop = line.offsetTop - box.clientHeight / 3;
}
