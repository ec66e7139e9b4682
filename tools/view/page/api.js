// Calls to the server. They go one at a time, so answers come in the order of the calls.

let last = Promise.resolve();
const waiting = new Set();

async function post(name, fields) {
  const response = await fetch(`api/${name}`, {
    method: 'POST',
    headers: {'Content-Type': 'application/json'},
    body: JSON.stringify(fields),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Runs `job` when the earlier ones are done. It is given the function that makes a call.
export function inTurn(job) {
  const result = last.then(() => job(post));
  last = result.catch(() => {});
  return result;
}

export const call = (name, fields = {}) => inTurn((send) => send(name, fields));

// For what a drag repeats: `job` reads the newest state when it runs, so one in the queue is enough.
export async function coalesce(key, job) {
  if (waiting.has(key)) return;
  waiting.add(key);
  await inTurn((send) => {
    waiting.delete(key);
    return job(send);
  });
}
