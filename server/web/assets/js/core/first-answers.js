// The answers that the server has put into the page, so that the script need not ask for them. Each page
// lists its reads in `WebPage::with_reads`.

/** @type {{address: string, body: unknown, answer: unknown}[]} */
const inPage = JSON.parse(document.getElementById("first-answers")?.textContent ?? "[]");

/**
 * A text that is the same for two spellings of one request.
 * @param {string} method
 * @param {string} address
 * @param {unknown} body
 */
function keyOf(method, address, body) {
  const { pathname, searchParams } = new URL(address, location.origin);
  searchParams.sort();
  const given = [...searchParams].filter(([, value]) => value !== "");
  return JSON.stringify([method, pathname, given, body]);
}

const answers = new Map(
  inPage.map(({ address, body, answer }) => [
    body ? keyOf("POST", address, JSON.stringify(body)) : keyOf("GET", address, null),
    answer,
  ]),
);

/**
 * The answer to this request, if the page has it. It is given only once, so asking again reaches the server.
 * @param {string} address
 * @param {RequestInit} [request]
 */
export function takeFirstAnswer(address, { method = "GET", body } = {}) {
  const key = keyOf(method, address, body);
  const answer = answers.get(key);
  answers.delete(key);
  // A write, such as that of puzzles which the browser had stored, may outdate the other answers.
  if (answer === undefined && method !== "GET") dropFirstAnswers();
  return answer;
}

/** Forgets the answers that have not been taken, since they only grow older. */
export const dropFirstAnswers = () => answers.clear();
