// Canvases that are hard to read. Each is green with a square in its centre: magenta if `faulty`, else blue.

const SIZE = 'width="320" height="180"';

/** The page is red, so that a crop which strays off a canvas shows it. */
export const pageWith = (body: string): string =>
  `<!doctype html><style>body { margin: 20px; background: red } body > * { display: block; margin: 20px }</style>${body}`;

const paint2d = (faulty: boolean) => `
  pen.fillStyle = '#0f0'; pen.fillRect(0, 0, 9999, 9999);
  pen.fillStyle = '${faulty ? '#f0f' : '#00f'}'; pen.fillRect(pen.canvas.width / 2 - 30, pen.canvas.height / 2 - 30, 60, 60);`;

const paintGl = (faulty: boolean) => `
  gl.disable(gl.SCISSOR_TEST); gl.clearColor(0, 1, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT);
  gl.enable(gl.SCISSOR_TEST); gl.scissor(130, 60, 60, 60); gl.clearColor(${Number(faulty)}, 0, 1, 1); gl.clear(gl.COLOR_BUFFER_BIT);`;

/** `script` sees the element as `canvas`, and the page counts it as drawn when it returns. */
export const canvas = (id: string, script: string, attributes = SIZE): string => `
  <canvas id="${id}" ${attributes}></canvas>
  <script>
    window.drawn ??= [];
    drawn.push((async (canvas) => { ${script} })(document.getElementById('${id}')));
  </script>`;

export const plainCanvas = (id: string, faulty: boolean, attributes = SIZE): string =>
  canvas(id, `const pen = canvas.getContext('2d'); ${paint2d(faulty)}`, attributes);

const webgpu = (faulty: boolean) => `
  const device = window.device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const [context, format] = [canvas.getContext('webgpu'), navigator.gpu.getPreferredCanvasFormat()];
  context.configure({ device, format });
  const module = device.createShaderModule({ code: \`
    @vertex fn corner(@builtin(vertex_index) at: u32) -> @builtin(position) vec4f {
      return vec4f(f32(at & 1) * 4 - 1, f32(at >> 1) * 4 - 1, 0, 1);
    }
    @fragment fn color(@builtin(position) at: vec4f) -> @location(0) vec4f {
      return select(vec4f(0, 1, 0, 1), vec4f(${Number(faulty)}, 0, 1, 1), all(abs(at.xy - vec2f(160, 90)) < vec2f(30)));
    }\` });
  const encoder = device.createCommandEncoder();
  const view = context.getCurrentTexture().createView();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
  pass.setPipeline(device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment: { module, targets: [{ format }] } }));
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
  await device.queue.onSubmittedWorkDone();`;

const inWorker = (faulty: boolean) => {
  const code = `onmessage = ({ data }) => {
    const pen = data.getContext('2d'); ${paint2d(faulty)}
    requestAnimationFrame(() => requestAnimationFrame(() => postMessage(0)));
  }`;
  return `
    const worker = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(code)}])));
    const offscreen = canvas.transferControlToOffscreen();
    worker.postMessage(offscreen, [offscreen]);
    await new Promise((resolve) => { worker.onmessage = resolve; });`;
};

/** `elsewhere` is another origin that serves /dot.png and, with a canvas that fills it, /frame/<faulty>. */
export function everyKindOfCanvas(faulty: boolean, elsewhere: string): Record<string, string> {
  const tainted = `
    const [pen, image] = [canvas.getContext('2d'), Object.assign(new Image(), { src: '${elsewhere}/dot.png' })];
    await image.decode();
    pen.drawImage(image, 0, 0); ${paint2d(faulty)}`;
  const square = `<canvas ${SIZE} style="position: absolute; inset: 0"></canvas>
    <script>{
      const pen = document.currentScript.previousElementSibling.getContext('2d');
      pen.fillStyle = '${faulty ? '#f0f' : '#00f'}'; pen.fillRect(130, 60, 60, 60);
    }</script>`;
  return {
    'canvas#padded': plainCanvas('padded', faulty, `${SIZE} style="border: 5px solid; padding: 7px"`),
    'canvas#webgl': canvas(
      'webgl',
      `const gl = canvas.getContext('webgl'); (function draw() { ${paintGl(faulty)} requestAnimationFrame(draw); })();`,
    ),
    'canvas#paused': canvas('paused', `const gl = canvas.getContext('webgl2'); ${paintGl(faulty)}`),
    'canvas#webgpu': canvas('webgpu', webgpu(faulty)),
    'canvas#stacked': `<div style="position: relative">${plainCanvas('stacked', false)}${square}</div>`,
    'canvas#tainted': canvas('tainted', tainted),
    'canvas#worker': canvas('worker', inWorker(faulty)),
    'iframe#portal': `<iframe id="portal" ${SIZE} src="${elsewhere}/frame/${faulty}"></iframe>`,
  };
}

export const framedGame = (faulty: boolean, attributes = SIZE): string =>
  `<!doctype html><style>body { margin: 0 } canvas { display: block }</style>${plainCanvas('inner', faulty, attributes)}`;
