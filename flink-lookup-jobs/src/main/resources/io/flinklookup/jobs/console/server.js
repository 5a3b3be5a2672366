// Requests to the console's server.

/** Keeps 3.20, and numbers too long for a double, as they were written. */
function exactly(key, value, context) {
  const altered = typeof value === 'number' && context && String(value) !== context.source;
  return altered ? JSON.rawJSON(context.source) : value;
}

export async function send(path, body) {
  const response = await fetch(`/api/${path}`, { method: 'POST', body }).catch(() => {
    throw new Error('The console does not answer. Is it still running?');
  });
  const answer = JSON.parse(await response.text(), exactly);
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const ask = (path, body = {}) => send(path, JSON.stringify(body));

/** Gives each call a test of whether it is still the newest, so that a slow answer never covers a later one. */
export function newestOnly(work) {
  let calls = 0;
  return (...values) => {
    const call = ++calls;
    return work(() => call === calls, ...values);
  };
}
