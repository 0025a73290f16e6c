// Preloaded into the command line. WebAssembly memory never shrinks, so its size at exit is its peak.
const memories = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, parameters) {
    const instance = new Instance(...parameters);
    memories.push(instance.exports.memory);
    return instance;
  },
});
process.on('exit', () => console.error(Math.max(...memories.map((memory) => memory.buffer.byteLength))));
