/**
 * Node finishes all the work that is ready before it reads its sockets again, and an ack would wait for all of it.
 * Those who await the returned function go on in order, one in each pass of the event loop, so it waits for one.
 */
export function createGiveWay(): () => Promise<void> {
  const waiting = new Set<() => void>();

  function releaseNext(): void {
    const [next] = waiting;
    if (!next) return;
    waiting.delete(next);
    if (waiting.size > 0) setImmediate(releaseNext);
    next();
  }

  return () =>
    new Promise((resolve) => {
      if (waiting.size === 0) setImmediate(releaseNext);
      waiting.add(resolve);
    });
}
