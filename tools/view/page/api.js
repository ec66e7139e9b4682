// Calls to the server. They go one at a time, so answers come in the order of the calls, and the
// reason for any that fails is shown.

import {clearProblem, showProblem} from './problems.js';

const STARTED_ANEW = 409;
const SILENCE =
  'tusk view does not answer. If it was stopped with edits unsaved, it has printed where they are.';

/** The crowd scene that this page shows, or else the empty string. */
export const scene = new URLSearchParams(location.search).get('scene') ?? '';

const query = new URLSearchParams({scene});
/** @type {Promise<unknown>} */
let last = Promise.resolve();
/** @type {Set<string>} */
const waiting = new Set();

/** @param {string} name @param {object} fields */
async function post(name, fields) {
  const response = await fetch(`api/${name}?${query}`, {
    method: 'POST',
    headers: {'Content-Type': 'application/json'},
    body: JSON.stringify(fields),
  }).catch(() => Promise.reject(new Error(SILENCE)));
  clearProblem(SILENCE);
  if (response.ok) return response;
  if (response.status === STARTED_ANEW) {
    location.reload();
    await new Promise(() => {}); // Nothing more may be sent about the old map.
  }
  const refusal = await response.json().catch(() => ({error: response.statusText}));
  throw new Error(refusal.error);
}

/** @type {Send} */
const send = async (name, fields = {}) => (await post(name, fields)).json();

/**
 * Runs `job` when the earlier ones are done. Gives its result, or undefined if it failed.
 * @template T
 * @param {(send: Send) => T|Promise<T>} job
 * @returns {Promise<T|undefined>}
 */
export function inTurn(job) {
  const result = last
    .then(() => job(send))
    .catch((/** @type {Error} */ {message}) => {
      showProblem(
        message[0].toUpperCase() + message.slice(1),
        message === SILENCE ? SILENCE : undefined,
      );
      return undefined;
    });
  last = result;
  return result;
}

/** @type {Send} */
export const call = (name, fields) => inTurn(() => send(name, fields));

/** @param {string} name */
export const callForFile = (name) => inTurn(async () => (await post(name, {})).blob());

/**
 * For what a drag repeats: `job` reads the newest state when it runs, so one in the queue will do.
 * @param {string} key
 * @param {(send: Send) => unknown} job
 */
export function coalesce(key, job) {
  if (waiting.has(key)) return;
  waiting.add(key);
  inTurn(() => {
    waiting.delete(key);
    return job(send);
  });
}

/** Names the edits of one drag, which are undone together. */
export const newGesture = () => String(Math.random());

/**
 * Ties the page to the program that now answers. If another takes its port, the page loads anew.
 * @returns {Promise<MapInfo|undefined>}
 */
export function connect() {
  return inTurn(async () => {
    query.set('run', (await send('run')).run);
    return send('map');
  });
}
