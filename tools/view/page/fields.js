// Form fields that the user and the server both write to.

import {checkNumber, clearProblem} from './problems.js';

/**
 * Shows a number, but leaves alone a field that the user is typing in.
 * @param {HTMLInputElement} field @param {number|undefined} value
 */
export function showNumber(field, value) {
  const same = field.value === '' ? value === undefined : field.valueAsNumber === value;
  if ((same && field.validity.valid) || (field === document.activeElement && !field.validity.valid)) return;
  field.value = String(value ?? '');
  clearProblem(field);
}

/**
 * Calls `take` with each good value, and with NaN if the field may be blank and is.
 * @param {HTMLInputElement} field @param {(value: number) => void} take
 */
export function onNumber(field, take) {
  field.oninput = () => {
    if (checkNumber(field)) take(field.valueAsNumber);
  };
}

/** @param {HTMLElement} group */
const boxesIn = (group) => [...group.querySelectorAll('input')];

/** @param {HTMLElement} group */
export const ticked = (group) => boxesIn(group).filter((box) => box.checked).map((box) => box.value);

/** @param {HTMLElement} group @param {string[]} values */
export function tick(group, values) {
  for (const box of boxesIn(group)) box.checked = values.includes(box.value);
}
