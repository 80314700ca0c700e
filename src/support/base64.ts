// A multiple of three, so that the encoded parts can be joined.
const PART_BYTES = 3 * 4096;

export function base64Of(bytes: Uint8Array): string {
  let base64 = "";
  for (let start = 0; start < bytes.length; start += PART_BYTES) {
    base64 += btoa(String.fromCharCode(...bytes.subarray(start, start + PART_BYTES)));
  }
  return base64;
}
