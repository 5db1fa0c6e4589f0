/**
 * What a host site's assertion says. It is not verified, so it serves only to word a question, or
 * to compare with claims that the server has accepted.
 * @param {string} assertion
 * @returns {Record<string, unknown>}
 */
export function claimsOf(assertion) {
  try {
    const bytes = atob(assertion.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    const text = new TextDecoder().decode(Uint8Array.from(bytes, (each) => each.charCodeAt(0)));
    return { ...JSON.parse(text) };
  } catch {
    return {}; // the server says what is wrong with it
  }
}
