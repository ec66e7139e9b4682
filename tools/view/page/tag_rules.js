// The panel's list of the map's tags, each of which can be allowed, forbidden and priced.

import {byId, element} from './dom.js';
import {onNumber, showNumber} from './fields.js';
import {colourOf} from './draw/palette.js';

const MOST_TAGS = 200;

/** @typedef {{choice: HTMLSelectElement, cost: HTMLInputElement}} Row */

export class TagRules {
  /** @type {Map<string, Row>} */
  #rows = new Map();
  /** @type {Map<string, string>} The role of what has each tag; "obstacle" if any is one. */
  #roles = new Map();
  #version = '';

  /** @param {App} app */
  constructor({world, settings}) {
    this.world = world;
    this.settings = settings;
    settings.addEventListener('change', () => this.#showRules());
  }

  /** Follows the tags that are on the map. One that has a rule stays, so that it can be lifted. */
  update() {
    const {world} = this;
    const version = `${world.revision} ${world.paint !== null}`;
    if (version === this.#version) return;
    this.#version = version;
    const ruled = this.settings.values.rules.map(({tag}) => tag);
    const floors = [...(world.floors?.info.layers ?? []), ...(world.floors?.info.meshes ?? [])];
    this.#roles = new Map(
      [...ruled, ...(world.paint?.tags ?? []), ...floors.flatMap(({tags}) => tags)].map((tag) => [
        tag,
        'area',
      ]),
    );
    for (const {role, tags} of world.features.values()) {
      for (const tag of tags) {
        if (this.#roles.get(tag) !== 'obstacle') this.#roles.set(tag, role);
      }
    }
    const tags = [...this.#roles.keys()].sort().slice(0, MOST_TAGS);
    byId('rules').hidden = world.map.profiles.length + tags.length === 0;
    if (tags.length === this.#rows.size && tags.every((tag) => this.#rows.has(tag))) return;
    this.#rows.clear();
    byId('tags').replaceChildren(...tags.map((tag) => this.#makeRow(tag)));
    this.#showRules();
  }

  /** @param {string} tag */
  #makeRow(tag) {
    const swatch = element('i', {});
    swatch.style.background = colourOf({role: this.#roles.get(tag) ?? '', tags: [tag]});
    const options = ['as it is', 'allow', 'forbid'].map((name) => element('option', {}, name));
    const choice = element('select', {}, ...options);
    const cost = element('input', {
      type: 'number',
      min: '0.01',
      max: '1000',
      step: 'any',
      placeholder: '1',
    });
    choice.setAttribute('aria-label', `The rule for ${tag}`);
    cost.setAttribute('aria-label', `The cost of ${tag}`);
    // A cost grid has only a price.
    choice.disabled = this.world.paint?.tags.includes(tag) ?? false;
    choice.oninput = () =>
      this.#set(tag, {allow: choice.value === 'allow', forbid: choice.value === 'forbid'});
    onNumber(cost, (value) => {
      if (Number.isNaN(value)) return this.#set(tag, {cost: undefined});
      // Nobody would pay the price of an obstacle that stayed solid.
      const opens = this.#roles.get(tag) === 'obstacle' && choice.value === 'as it is';
      return this.#set(tag, opens ? {cost: value, allow: true} : {cost: value});
    });
    this.#rows.set(tag, {choice, cost});
    return element('div', {title: tag}, swatch, element('span', {}, tag), choice, cost);
  }

  /** @param {string} tag @param {Partial<TagRule>} change */
  #set(tag, change) {
    const {rules} = this.settings.values;
    const rule = {...rules.find((old) => old.tag === tag), ...change, tag};
    this.settings.change({rules: [...rules.filter((old) => old.tag !== tag), rule]});
  }

  #showRules() {
    const rules = new Map(this.settings.values.rules.map((rule) => [rule.tag, rule]));
    for (const [tag, {choice, cost}] of this.#rows) {
      const rule = rules.get(tag);
      choice.value = (rule?.forbid && 'forbid') || (rule?.allow && 'allow') || 'as it is';
      showNumber(cost, rule?.cost);
    }
  }
}
