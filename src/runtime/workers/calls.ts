/** A call of one method of an interface whose methods are all asynchronous and take and give plain data. */
export interface Call {
  method: string;
  input: unknown[];
}

type Methods = Record<string, (...input: unknown[]) => Promise<unknown>>;

/** An `Api` that lives in another object. The far end passes each call to `perform`. */
export const remote = <Api extends object>(send: (call: Call) => Promise<unknown>): Api =>
  new Proxy({} as Api, {
    get:
      (_, method: string) =>
      (...input: unknown[]) =>
        send({ method, input }),
  });

export async function perform(api: object, { method, input }: Call): Promise<unknown> {
  const target = (api as Methods)[method];
  if (!target) throw new Error(`This object has no ${method}; a deployment may be under way.`);
  return target(...input);
}
