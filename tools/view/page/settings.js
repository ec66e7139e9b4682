// The route's ends and all that the panel sets. The server keeps them for every tab; this is its
// copy, with the changes that it has not been sent yet on top.

import {coalesce} from './api.js';
import {clearProblem} from './problems.js';

/**
 * @template {ControlsChange} T
 * @param {T} base @param {ControlsChange} change
 * @returns {T}
 */
function merged(base, change) {
  const result = {...base};
  if (change.clear) result.from = result.to = undefined;
  if ('radius' in change || 'body' in change) result.radius = result.body = undefined;
  return {...result, ...change};
}

export class Settings extends EventTarget {
  #confirmed;
  /** @type {ControlsChange} */
  #unsent = {};

  /**
   * It fires "change" when `values` does.
   * @param {Controls} controls
   */
  constructor(controls) {
    super();
    this.values = this.#confirmed = controls;
  }

  /** @param {ControlsChange} change */
  change(change) {
    this.#unsent = merged(this.#unsent, change);
    this.#show(merged(this.values, change));
    coalesce('controls', async (send) => {
      const sent = this.#unsent;
      this.#unsent = {};
      try {
        await send('controls', sent);
        this.#confirmed = merged(this.#confirmed, sent);
        clearProblem(); // Such as the refusal of a number that was half typed.
      } finally {
        this.receive(this.#confirmed);
      }
    });
  }

  /** @param {Controls} controls The server's. */
  receive(controls) {
    this.#confirmed = controls;
    this.#show(merged(controls, this.#unsent));
  }

  /** @param {Controls} values */
  #show(values) {
    this.values = values;
    this.dispatchEvent(new Event('change'));
  }
}
