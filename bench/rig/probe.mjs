// Loaded into a measured program, to tell the bench what only the process itself knows, and to skip idle time.
import { getHeapCodeStatistics } from "node:v8";

let skippedMs = 0;
for (const clock of [Date, performance]) {
  const real = clock.now.bind(clock);
  clock.now = () => real() + skippedMs;
}

const REQUESTS = {
  processorMs() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  liveHeapBytes() {
    globalThis.gc();
    // Functions go on being compiled for a long time, up to a limit that the program's size sets.
    const code = getHeapCodeStatistics();
    return process.memoryUsage().heapUsed - code.code_and_metadata_size - code.bytecode_and_metadata_size;
  },
  skip: (ms) => (skippedMs += ms),
};

process.on("message", ([name, argument]) => process.send(REQUESTS[name](argument)));
process.channel.unref();
