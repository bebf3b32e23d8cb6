// Searches the pages' text from Doxygen's search box. search.awk has listed the SECTIONS.
const MOST_RESULTS = 20;

function decoded(html) {
    return new DOMParser().parseFromString(html, "text/html").body.textContent;
}

// Every word must occur. A word in the heading counts most, then one in the page's title.
function score([, page, heading, text], words) {
    let total = 0;
    for (const word of words) {
        const count = (where) => where.toLowerCase().split(word).length - 1;
        if (count(page) + count(heading) + count(text) === 0) return 0;
        total += 20 * count(heading) + (heading ? 2 : 20) * count(page) + Math.min(count(text), 10);
    }
    return total;
}

function result([address, page, heading, html], word) {
    const text = decoded(html);
    const start = Math.max(0, text.toLowerCase().indexOf(word) - 40);
    const link = Object.assign(document.createElement("a"), { href: address });
    link.appendChild(document.createElement("b")).textContent = decoded(heading ? `${page} › ${heading}` : page);
    link.append(`${start ? "…" : ""}${text.slice(start, start + 140)}…`);
    return link;
}

function showResults(field) {
    document.getElementById("found")?.remove();
    const words = field.value.toLowerCase().match(/\S+/g);
    if (!words) return;
    const escaped = words.map((word) => word.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;"));
    const links = SECTIONS.map((section) => [score(section, escaped), section])
        .filter(([points]) => points > 0)
        .sort(([a], [b]) => b - a)
        .slice(0, MOST_RESULTS)
        .map(([, section]) => result(section, words[0]));
    const list = Object.assign(document.createElement("div"), { id: "found" });
    list.style.top = `${field.getBoundingClientRect().bottom + 8}px`;
    list.append(...(links.length ? links : ["Nothing found."]));
    document.body.append(list);
}

document.addEventListener("input", ({ target }) => {
    if (target.id === "MSearchField") showResults(target);
});
document.addEventListener("click", () => setTimeout(() => document.getElementById("found")?.remove()));
document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.id === "MSearchField") document.querySelector("#found a")?.click();
    if (key === "Escape") document.getElementById("found")?.remove();
});
