/** 128 random bits in hex. `crypto.randomUUID` is missing over plain HTTP, as on a home network. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
