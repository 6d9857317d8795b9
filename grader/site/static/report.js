// Shows the page that `check --html` writes, inside ours. A shadow root keeps their styles and ids apart.

const FITTED = `
  header { align-items: center; }
  header h1, header .eyebrow { display: none; }
  h2 { margin-top: 1.5rem; font-size: 1.1rem; }`;

// `goTo(file, line)` returns whether it could show that line.
export function showReport(host, html, goTo) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const style = page.querySelector("style");
  style.append(FITTED);
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const main = page.querySelector("main");
  const frame = document.createElement("div");
  frame.append(...main.childNodes); // a page has one `main`
  root.replaceChildren(style, frame);
  frame.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    const target = link && root.getElementById(decodeURIComponent(link.getAttribute("href").slice(1)));
    if (!link) return;
    event.preventDefault();
    const file = target?.closest(".listing")?.querySelector("summary").textContent;
    if (!target || (file && goTo(file, Number(target.dataset.n)))) return;
    for (let part = target.closest("details"); part; part = part.parentElement.closest("details")) part.open = true;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "center" });
  });
  return root.querySelector(".grade")?.textContent.trim() ?? "";
}
