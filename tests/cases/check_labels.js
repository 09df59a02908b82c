// Follows a report's page, and leaves in the title how many labels its charts have, and those that are clipped or overlap.
{
    const faults = [];
    let count = 0;
    for (const figure of document.querySelectorAll("figure")) {
        const bytes = Uint8Array.from(atob(figure.querySelector("img").src.split(",")[1]), letter => letter.charCodeAt(0));
        const chart = new DOMParser().parseFromString(new TextDecoder().decode(bytes), "image/svg+xml").documentElement;
        document.body.prepend(chart);
        const frame = chart.getBoundingClientRect();
        const labels = [...chart.querySelectorAll("text")].filter(text => text.textContent.trim())
            .map(text => ({words: text.textContent, box: text.getBoundingClientRect()}));
        // A box includes the leading, which neighbouring lines may share.
        const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
        labels.forEach(({words, box}, i) => {
            if (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom)
                faults.push(`${figure.id} clips ${words}`);
            for (const other of labels.slice(0, i).filter(other => overlap(box, other.box)))
                faults.push(`${figure.id} has ${words} on ${other.words}`);
        });
        count += labels.length;
        chart.remove();
    }
    document.documentElement.innerHTML = "<title></title>";
    document.title = `labels: ${count}; faults: ${faults.join("; ") || "none"}`;
}
