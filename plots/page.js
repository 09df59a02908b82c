// The page's filter, its sorting and its copy buttons. Without them it still shows everything.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const resultTables = root => all("table", root).filter(table => !table.closest(".variant"));

// Cells are also searched as "bits=128", which is how labels and findings spell a parameter.
function rowText(row) {
    const heads = row.closest("table").tHead.rows[0].cells;
    return [...row.cells].map((cell, i) => {
        const head = heads[i].textContent;
        return (head.endsWith("=") ? head : "") + cell.textContent.trim();
    }).join(" ");
}

function filter(query) {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = text => words.every(word => text.toLowerCase().includes(word));
    for (const article of all("article")) {
        const title = article.querySelector("h3").textContent;
        const rows = resultTables(article).flatMap(table => [...table.tBodies[0].rows]);
        for (const row of rows)
            row.hidden = !matches(title + " " + rowText(row));
        article.hidden = !matches(title) && rows.every(row => row.hidden);
    }
    for (const section of all("section"))
        section.hidden = all("article", section).every(article => article.hidden);
    for (const item of all(".findings li"))
        item.hidden = !matches(item.textContent);
}

// A figure may follow a mark such as >=. Cells without one go last, whichever the direction.
const figureOf = text => parseFloat(text.replace(/^[<>=~]+/, ""));

function sort(head) {
    const body = head.closest("table").tBodies[0];
    const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const keyed = [...body.rows].map(row => {
        const text = row.cells[head.cellIndex].textContent.trim();
        return {row, text, figure: head.classList.contains("n") ? figureOf(text) : NaN};
    });
    keyed.sort((a, b) => isNaN(a.figure) - isNaN(b.figure) || !a.text - !b.text ||
                         sign * (a.figure - b.figure || a.text.localeCompare(b.text, "en", {numeric: true})));
    body.append(...keyed.map(entry => entry.row));
    for (const other of head.parentNode.cells)
        other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

// Where the browser refuses the clipboard, the text is left selected.
function copy(button) {
    const code = button.closest(".code").querySelector("pre");
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(code.textContent).then(() => button.textContent = "Copied", () => {});
}

document.title = document.querySelector("h1").textContent;
document.getElementById("filter").addEventListener("input", event => filter(event.target.value));
for (const head of resultTables(document).flatMap(table => all("th", table))) {
    head.tabIndex = 0;
    head.addEventListener("click", () => sort(head));
    head.addEventListener("keydown", event => event.key === "Enter" && sort(head));
}
for (const button of all(".code button"))
    button.addEventListener("click", () => copy(button));
