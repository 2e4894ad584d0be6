/** Progress kept by a SCORM 1.2 LMS. Only the SCORM package contains this module. */

import { encode } from "#page/progress.js";

/** @import { Answers, Store } from "#page/progress.js" */

/** @typedef {Record<string, (...given: string[]) => unknown>} Api */

const SUSPEND_DATA_LIMIT = 4096;
const HEARTBEAT = 60_000;

/**
 * @param {Window | null | undefined} start
 * @returns {Api | undefined}
 */
function apiAbove(start) {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      const api = /** @type {{API?: Api}} */ (frame).API;
      if (api?.LMSInitialize) return api;
    } catch {
      // A window from another origin; the LMS may still be above it.
    }
  }
  return undefined;
}

/** @param {number} milliseconds */
function timespan(milliseconds) {
  const hundredths = Math.floor(milliseconds / 10);
  const [minutes, seconds, rest] = [(hundredths / 6000) % 60, (hundredths / 100) % 60, hundredths % 100].map((part) =>
    String(Math.floor(part)).padStart(2, "0"),
  );
  return `${String(Math.min(9999, Math.floor(hundredths / 360_000))).padStart(4, "0")}:${minutes}:${seconds}.${rest}`;
}

/**
 * Gives up typed answers, and then exercises that the course no longer has, before it gives up any credit.
 * @param {Answers} answers
 * @param {string[]} exercises
 */
function fitted(answers, exercises) {
  const credit = [...answers].filter(([, { solved }]) => solved).map(([key]) => key);
  const bare = (/** @type {string[]} */ keys) => new Map(keys.map((key) => [key, { solved: true, answer: "" }]));
  const candidates = [answers, bare(credit), bare(credit.filter((key) => exercises.includes(key)))];
  return candidates.map(encode).find((data) => data.length <= SUSPEND_DATA_LIMIT) ?? "";
}

/**
 * @param {{exercises: string[], chapters: string[]}} course
 * @returns {Store | undefined} Nothing if there is no LMS.
 */
export function lmsStore({ exercises, chapters }) {
  const api = apiAbove(window) ?? apiAbove(top?.opener);
  if (!api) return undefined;
  let connected = String(api.LMSInitialize("")) === "true";
  const began = performance.now();
  const get = (/** @type {string} */ name) => (connected ? String(api.LMSGetValue(`cmi.${name}`) ?? "") : "");

  /** Every change is committed at once, because a closing frame gets no second chance. */
  function commit(/** @type {Record<string, string>} */ values = {}) {
    if (!connected || !api) return;
    const all = { ...values, "core.exit": "suspend", "core.session_time": timespan(performance.now() - began) };
    for (const [name, value] of Object.entries(all)) api.LMSSetValue(`cmi.${name}`, value);
    api.LMSCommit("");
  }

  /** @returns {Record<string, string>} */
  const completion = (/** @type {boolean} */ done) =>
    done && get("core.lesson_status") !== "passed" ? { "core.lesson_status": "completed" } : {};

  commit(["", "not attempted"].includes(get("core.lesson_status")) ? { "core.lesson_status": "incomplete" } : {});
  setInterval(commit, HEARTBEAT);
  document.addEventListener("visibilitychange", () => document.hidden && commit());
  addEventListener("pagehide", () => {
    commit();
    if (connected) api.LMSFinish("");
    connected = false;
  });

  return {
    resumeAt: get("core.lesson_location"),
    read: () => get("suspend_data"),
    write(answers) {
      const solved = exercises.filter((key) => answers.get(key)?.solved).length;
      const score = Math.max(Math.floor((100 * solved) / exercises.length), Number(get("core.score.raw")) || 0);
      commit({
        suspend_data: fitted(answers, exercises),
        "core.score.min": "0",
        "core.score.max": "100",
        "core.score.raw": String(score),
        ...completion(solved === exercises.length),
      });
    },
    visit(chapter) {
      const readToEnd = !exercises.length && chapter === chapters.at(-1);
      commit({ "core.lesson_location": chapter, ...completion(readToEnd) });
    },
  };
}
