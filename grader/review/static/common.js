// What every part of the page uses: its words, its numbers, its settings and its server.

export const $ = id => document.getElementById(id);

const words = JSON.parse($("words").textContent);
const lang = document.documentElement.lang;
const plurals = new Intl.PluralRules(lang);
const rounded = new Intl.NumberFormat(lang, { maximumFractionDigits: 2, useGrouping: false });
const exact = new Intl.NumberFormat(lang, { maximumFractionDigits: 10, useGrouping: false });

export const short = value => rounded.format(value);
export const typed = value => exact.format(value);

// NaN for anything but a plain number: `1/2` could be one point, or half of them.
export const readNumber = text => (/^(\d+[.,]?\d*|[.,]\d+)$/.test(text.trim()) ? Number(text.replace(",", ".")) : NaN);

export function say(id, fields = {}) {
  return words[id].replace(/\{(\w+)(?::(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    const value = fields[name];
    if (one !== undefined) return plurals.select(value) === "one" ? one : many;
    return typeof value === "number" ? short(value) : value;
  });
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const badge = (tone, text) => element("b", { className: `badge ${tone}` }, String(text));
export const button = (className, text, onclick) => element("button", { type: "button", className, onclick }, text);

// What the server needs is in cookies, which a new tab and the next run both have.
export const cookie = name => decodeURIComponent(document.cookie.match(`gradewell-${name}=([^;]*)`)?.[1] ?? "");

export function setCookie(name, value, path = "/") {
  document.cookie = `gradewell-${name}=${encodeURIComponent(value)}; path=${path}; max-age=31536000; samesite=lax`; // as the page is opened from a file
}

// The rest lasts for this run, in all its tabs.
const settingsKey = `settings ${location.pathname}`;
export const settings = { grouping: "identical", every: false, section: "", questions: [], ...JSON.parse(localStorage.getItem(settingsKey)) };

export function changeSettings(changes) {
  localStorage.setItem(settingsKey, JSON.stringify(Object.assign(settings, changes)));
}

// Its message is for the instructor.
export class Refusal extends Error {}

// Gives JSON as data and HTML as text, or throws a `Refusal`.
export async function ask(path, query = {}, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, content;
  try {
    response = await fetch(`${path}?${new URLSearchParams({ section: settings.section, ...query })}`, post);
    content = await (response.headers.get("Content-Type").includes("json") ? response.json() : response.text());
  } catch {
    throw new Refusal(say("page.gone"));
  }
  if (response.ok) return content;
  const reason = content.problems?.join("\n") ?? (response.status === 403 ? say("page.gone") : response.statusText);
  throw Object.assign(new Refusal(reason), { outdated: response.status === 409, states: content.states });
}
