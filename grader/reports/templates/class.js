const table = document.getElementById("class");
if (table) {
  const body = table.tBodies[0];
  const headers = [...table.tHead.rows[0].cells];
  const order = new Intl.Collator(document.documentElement.lang, { numeric: true });
  headers.forEach((header, column) => header.querySelector("button")?.addEventListener("click", () => {
    const sign = header.ariaSort === "ascending" ? -1 : 1;
    headers.forEach(other => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.append(...[...body.rows].sort((first, second) => {
      const a = first.cells[column], b = second.cells[column];
      return sign * ("value" in a.dataset ? a.dataset.value - b.dataset.value : order.compare(a.textContent, b.textContent));
    }));
  }));

  // The rows are narrowed by the search box, and by a link to `#wrong=ID`.
  const [box, only, nobody] = ["filter", "only", "nobody"].map(id => document.getElementById(id));
  const narrow = () => {
    const wrong = new URLSearchParams(location.hash.slice(1)).get("wrong");
    const rows = [...table.querySelectorAll("tbody tr")];
    const found = new Set(search(rows, row => row.dataset.terms.split("\n"), box.value).filter(row => (
      wrong ? row.dataset.wrong?.split(" ").includes(wrong) : box.value.trim() || row.parentElement === body
    )));
    for (const row of rows) row.hidden = !found.has(row);
    nobody.hidden = found.size > 0;
    only.hidden = !wrong;
    only.querySelector("b").textContent = [...document.querySelectorAll("[data-unit]")].find(link => link.dataset.unit === wrong)?.textContent;
    return wrong;
  };
  box.addEventListener("input", narrow);
  addEventListener("hashchange", () => narrow() && document.getElementById("grades").scrollIntoView());
  addEventListener("pageshow", () => setTimeout(narrow)); // after Back, once the browser has refilled the box
}
