// Small games whose faults a test switches on.

/** A scrolling floor. Each colour in `blocks` is laid on top of it. */
export const FLOOR = `<!doctype html><body style="margin: 20px"><canvas width="320" height="180"></canvas><script src="/floor.js"></script>`;

export const FLOOR_SCRIPT = `
  const pen = document.querySelector('canvas').getContext('2d');
  var blocks = [], scrolled = 0;
  requestAnimationFrame(function draw() {
    scrolled++;
    for (let tile = 0; tile < 9 * 17; tile++) {
      const [column, row] = [(tile % 17) + Math.floor(scrolled / 23), Math.floor(tile / 17)];
      const shade = 60 + Math.abs((Math.sin(column * 12.9 + row * 78.2) * 43758) % 1) * 100;
      pen.fillStyle = 'rgb(60 ' + shade + ' 90)';
      pen.fillRect(column * 23 - scrolled, row * 23, 23, 23);
    }
    for (const [at, color] of blocks.entries()) {
      pen.fillStyle = color;
      pen.fillRect(40 + 140 * at, 40, 90, 70);
    }
    requestAnimationFrame(draw);
  });`;

/** The floor, small, beside a larger canvas that is drawn once. */
export const FLOOR_BESIDE_POSTER = `${FLOOR}<canvas id="poster" width="400" height="300"></canvas>
  <script>poster.getContext('2d').fillRect(0, 0, 400, 300)</script>`;

/** The floor, over a background of its size that is drawn once and so never sends a frame. */
export const FLOOR_OVER_BACKDROP = `${FLOOR}<script>
  const backdrop = Object.assign(document.createElement('canvas'), { width: 320, height: 180 });
  backdrop.getContext('2d').fillRect(0, 0, 320, 180);
  document.body.prepend(backdrop);
</script><style>canvas { position: absolute }</style>`;

/** It binds `getError` before anybody can wrap it, and asks for a picture that is not there. */
export const WEBGL = `<!doctype html><canvas width="160" height="120"></canvas><script>
  var gl = document.querySelector('canvas').getContext('webgl');
  var getError = gl.getError.bind(gl);
  new Image().src = '/stone.png?token=secret';
  requestAnimationFrame(function draw() {
    gl.clearColor(0.2, 0.4, 0.6, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    requestAnimationFrame(draw);
  });
</script>`;
