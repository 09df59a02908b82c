// Follows a report's page, uses it as a reader would, and leaves what it saw in the title.
{
    const seen = [];
    const shown = selector => [...document.querySelectorAll(selector)].filter(element => element.offsetParent);
    const column = (table, index) => [...table.tBodies[0].rows].filter(row => row.offsetParent)
        .map(row => row.cells[index].textContent).join(" ");
    const type = text => {
        const box = document.getElementById("filter");
        box.value = text;
        box.dispatchEvent(new Event("input"));
    };
    const table = document.querySelector("article table");
    const head = name => [...table.tHead.rows[0].cells].find(cell => cell.textContent === name);
    const variants = () => column(table, head("variant").cellIndex);

    for (const name of ["op/clk/SM", "op/clk/SM", "variant"]) {
        head(name).click();
        seen.push(`${name} ${head(name).getAttribute("aria-sort")}: ${variants()}`);
    }
    for (const query of ["SECOND", "first nine", "bits=128", "nothing", ""]) {
        type(query);
        seen.push(`'${query}': ${shown("h3").map(heading => heading.textContent)} (${variants()})`);
    }

    document.body.style.width = "320px";
    for (const fold of document.querySelectorAll("details"))
        fold.open = true;
    seen.push(`overflow: ${document.body.scrollWidth > document.body.offsetWidth}`);
    document.querySelector(".code button").click();
    seen.push(`selected: ${getSelection().toString().trim()}`);
    document.title = seen.join("; ");
}
