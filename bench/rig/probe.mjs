// Loaded into a measured program, to tell the bench what only the process itself knows.
const READINGS = {
  processorMs() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  liveHeapBytes() {
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  },
};

process.on("message", (name) => process.send(READINGS[name]()));
process.channel.unref();
