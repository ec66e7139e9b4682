// Form fields that the user and the server both write to.

import {checkNumber, clearProblem} from './problems.js';

/**
 * Fields that are being typed in, and what each is to show afterwards.
 * @type {Map<HTMLInputElement, number|undefined>}
 */
const beingTyped = new Map();

/**
 * Shows a number, or waits until the user has finished typing: on the way to 0.5 there is a 0,
 * which the server may refuse.
 * @param {HTMLInputElement} field @param {number|undefined} value
 */
export function showNumber(field, value) {
  if (beingTyped.has(field)) {
    beingTyped.set(field, value);
  } else if (field.value !== String(value ?? '') || !field.validity.valid) {
    field.value = String(value ?? '');
    clearProblem(field);
  }
}

/**
 * Calls `take` with each good value, and with NaN if the field may be blank and is.
 * @param {HTMLInputElement} field @param {(value: number) => void} take
 */
export function onNumber(field, take) {
  field.oninput = () => {
    beingTyped.set(field, beingTyped.get(field));
    if (checkNumber(field)) take(field.valueAsNumber);
  };
  field.onblur = () => {
    const value = beingTyped.get(field);
    if (beingTyped.delete(field) && field.validity.valid) showNumber(field, value);
  };
}

/** @param {HTMLElement} group */
const boxesIn = (group) => [...group.querySelectorAll('input')];

/** @param {HTMLElement} group */
export const ticked = (group) =>
  boxesIn(group)
    .filter((box) => box.checked)
    .map((box) => box.value);

/** @param {HTMLElement} group @param {string[]} values */
export function tick(group, values) {
  for (const box of boxesIn(group)) box.checked = values.includes(box.value);
}
