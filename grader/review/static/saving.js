// What was typed, on its way to the disk. It is a draft from the first key until the server confirms it.
//
// Requests that read or write marks run one at a time, in order, so an answer never overtakes a save.

import { $, ask, say } from "./common.js";

const storageKey = `drafts ${location.pathname}`;
// By question and submission: { criterion, id, points, comment, seen }. `seen` is the version that it was typed over.
const drafts = new Map(JSON.parse(sessionStorage.getItem(storageKey)));
const jobs = []; // marks sent or about to be: { criterion, seen, entry, drafts }
let tail = Promise.resolve();
let outcome = ""; // what the status says when nothing is waiting

const keyOf = (criterion, id) => `${criterion} ${id}`;

export function inTurn(task) {
  const result = tail.then(task);
  tail = result.catch(() => {});
  return result;
}

export const draftOf = (criterion, id) => drafts.get(keyOf(criterion, id));
export const sending = (criterion, id) => jobs.some(job => !job.entry.keep && job.criterion === criterion && id in job.seen);
export const unsaved = () => [...drafts.values()].filter(draft => !jobs.some(job => job.drafts.includes(draft)));
export const busy = () => jobs.length > 0;

export function showStatus(text = outcome) {
  outcome = text;
  sessionStorage.setItem(storageKey, JSON.stringify([...drafts]));
  const count = unsaved().length;
  Object.assign($("unsaved"), { hidden: !count, textContent: say("page.unsaved", { count }) });
  $("saved").textContent = jobs.length ? say("page.saving") : count ? "" : outcome;
  $("status").dataset.state = jobs.length ? "saving" : count ? "unsaved" : "idle";
}

// Without an `entry`, the draft goes.
export function setDraft(criterion, answers, entry) {
  for (const { id, version } of answers) {
    const key = keyOf(criterion, id);
    if (entry) drafts.set(key, { criterion, id, ...entry, seen: drafts.get(key)?.seen ?? version });
    else drafts.delete(key);
  }
  showStatus("");
}

// Sends a mark: { points, comment }, { points: null } to remove it, or { keep: true } to check that it stands.
// `saved` and `refused` run in turn, before any later request.
export function sendMark(criterion, answers, entry, saved, refused) {
  const theirs = answers.map(({ id }) => draftOf(criterion, id));
  const seen = Object.fromEntries(answers.map(({ id, version }, index) => [id, theirs[index]?.seen ?? version]));
  const job = { criterion, seen, entry, drafts: theirs.filter(Boolean) };
  jobs.push(job);
  showStatus();
  inTurn(async () => {
    let reply;
    try {
      reply = await ask("mark", {}, { criterion, seen, ...entry });
    } catch (error) {
      jobs.shift();
      // The refusal shows the newer mark, so saving the draft again is a knowing act.
      for (const [id, state] of Object.entries(error.states ?? {})) Object.assign(draftOf(criterion, id) ?? {}, { seen: state.version });
      showStatus("");
      return refused(error);
    }
    jobs.shift();
    for (const draft of job.drafts) if (draftOf(criterion, draft.id) === draft) drafts.delete(keyOf(criterion, draft.id));
    // What was typed or sent since then was typed over this very mark.
    for (const [id, { version }] of Object.entries(reply.states)) {
      const draft = draftOf(criterion, id);
      if (draft?.seen === seen[id]) draft.seen = version;
      for (const later of jobs) if (later.criterion === criterion && later.seen[id] === seen[id]) later.seen[id] = version;
    }
    showStatus(say(entry.keep ? "page.unchanged" : "page.saved"));
    saved(reply);
  });
}

addEventListener("beforeunload", event => (drafts.size || jobs.length) && event.preventDefault());
