// Telling the user what has gone wrong.

import {byId} from './dom.js';

const SHOWN_MS = 6000;

let timer = 0;
/** @type {unknown} */
let shownCause;

/**
 * With a cause, the message stays until `clearProblem` is given that. Otherwise it goes by itself.
 * @param {string} message
 * @param {unknown} [cause]
 */
export function showProblem(message, cause) {
  Object.assign(byId('problem'), {textContent: message, hidden: false});
  shownCause = cause;
  clearTimeout(timer);
  if (!cause) timer = setTimeout(clearProblem, SHOWN_MS);
}

/** @param {unknown} [cause] */
export function clearProblem(cause) {
  if (cause === shownCause) byId('problem').hidden = true;
}

/**
 * Whether a number field holds what it may. If not, the user is told what that is.
 * @param {HTMLInputElement} field
 */
export function checkNumber(field) {
  if (field.validity.valid) {
    clearProblem(field);
    return true;
  }
  const name = field.getAttribute('aria-label') ?? field.labels?.[0].textContent?.trim();
  const kind = field.step === 'any' ? 'a number' : 'a whole number';
  const range = field.max ? `from ${field.min} to ${field.max}` : `of ${field.min} or more`;
  showProblem(`${name} must be ${kind} ${range}.`, field);
  return false;
}
