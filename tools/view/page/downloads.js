// The two files that the page gives: the map as it now is, and a script of what was done.

import {callForFile} from './api.js';
import {byId, element} from './dom.js';
import {showProblem} from './problems.js';

const KEPT_MS = 60000; // Long enough for the browser to have read the file.

/** @param {string} call @param {string} name */
async function download(call, name) {
  const file = await callForFile(call);
  if (!file) return;
  // With the server's type, a browser would end the name in ".json".
  const href = URL.createObjectURL(new Blob([file], {type: 'application/octet-stream'}));
  element('a', {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @param {App} app */
export function wireDownloads({world, state}) {
  const stem = world.map.stem.replace(/-edited.*/, '');
  byId('save').onclick = () => download('save', `${stem}-edited.geojson`);
  byId('script').onclick = () => {
    if (state.frame?.recording === false)
      showProblem('The script ends early: it has reached 64 MiB.');
    download('script', `${stem}.jsonl`);
  };
}
