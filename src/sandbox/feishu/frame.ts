/** The long connection's protobuf frame, without the fields that nobody reads. */
export interface Frame {
  method: "control" | "data";
  headers: Record<string, string>;
  payload: Buffer;
}

export const SERVICE_ID = 22;

const FIELD = { seqId: 1, logId: 2, service: 3, method: 4, header: 5, payload: 8 };

function varint(value: number): Buffer {
  const bytes = [];
  let remaining = value;
  for (; remaining > 127; remaining >>>= 7) bytes.push((remaining & 127) | 128);
  return Buffer.from([...bytes, remaining]);
}

const numberField = (field: number, value: number): Buffer => Buffer.concat([varint(field << 3), varint(value)]);

const bytesField = (field: number, bytes: Buffer): Buffer =>
  Buffer.concat([varint((field << 3) | 2), varint(bytes.length), bytes]);

export const encodeFrame = ({ method, headers, payload }: Frame): Buffer =>
  Buffer.concat([
    numberField(FIELD.seqId, 0),
    numberField(FIELD.logId, 0),
    numberField(FIELD.service, SERVICE_ID),
    numberField(FIELD.method, method === "data" ? 1 : 0),
    ...Object.entries(headers).map(([key, value]) =>
      bytesField(FIELD.header, Buffer.concat([bytesField(1, Buffer.from(key)), bytesField(2, Buffer.from(value))])),
    ),
    bytesField(FIELD.payload, payload),
  ]);

function* fieldsOf(bytes: Buffer): Generator<[field: number, value: number | Buffer]> {
  let at = 0;
  const readVarint = (): number => {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = bytes.readUInt8(at++);
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  };
  while (at < bytes.length) {
    const tag = readVarint();
    const value = readVarint();
    if ((tag & 7) === 0) yield [tag >> 3, value];
    else {
      yield [tag >> 3, bytes.subarray(at, at + value)];
      at += value;
    }
  }
}

/** Throws for a frame that is cut short or lacks a required field. */
export function decodeFrame(bytes: Buffer): Frame {
  const all = [...fieldsOf(bytes)];
  const last = new Map(all);
  if (![FIELD.seqId, FIELD.logId, FIELD.service, FIELD.method].every((field) => last.has(field))) {
    throw new Error("The frame lacks a required field.");
  }
  const headers = all
    .filter(([field]) => field === FIELD.header)
    .map(([, header]) => [...fieldsOf(header as Buffer)].map(([, text]) => text.toString()));
  return {
    method: last.get(FIELD.method) === 1 ? "data" : "control",
    headers: Object.fromEntries(headers),
    payload: (last.get(FIELD.payload) as Buffer | undefined) ?? Buffer.alloc(0),
  };
}
