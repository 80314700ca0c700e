// Tells Office files and tables by their first bytes, and by their names only where bytes cannot tell.

const startsWith = (bytes: Uint8Array, ...start: number[]): boolean => start.every((byte, at) => bytes[at] === byte);

export const isZip = (bytes: Uint8Array): boolean => startsWith(bytes, 0x50, 0x4b, 3, 4);

/** The container of Office before 2007, which also wraps a newer file that has a password. */
export const isCompoundFile = (bytes: Uint8Array): boolean => startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0);

export const wrapsEncryptedFile = (bytes: Uint8Array): boolean =>
  new TextDecoder("utf-16le").decode(bytes).includes("EncryptedPackage");

/** Many systems export text with tabs and call it `.xls`. */
export const isNamedAsTable = (name: string): boolean => /\.(csv|tsv|xlsx?)$/i.test(name);

export const isNamedAsOffice = (name: string): boolean => /\.(xls|doc|ppt)[xm]$/i.test(name);

export const isStructured = (bytes: Uint8Array, name: string): boolean =>
  isZip(bytes) || isCompoundFile(bytes) || isNamedAsTable(name) || isNamedAsOffice(name);
