// Five frames in six are not taped. A 2D game that redraws its canvas on every tick need not paint those.

const PAINTING = ['clearRect', 'drawImage', 'fill', 'fillRect', 'fillText', 'stroke', 'strokeRect', 'strokeText'];
/** A canvas that has been drawn on for this many ticks in a row is redrawn on every one. */
const STREAK = 30;

/** Returns a function to call before each tick. */
export function skipUnseenDraws(): (isSeen: boolean) => void {
  const streaks = new WeakMap<object, { from: number; to: number }>();
  let [tick, seen] = [0, true];
  for (const name of PAINTING) {
    const paint = Reflect.get(CanvasRenderingContext2D.prototype, name);
    Reflect.set(CanvasRenderingContext2D.prototype, name, function (this: CanvasRenderingContext2D, ...args: []) {
      const earlier = streaks.get(this);
      const streak = earlier && tick - earlier.to <= 1 ? earlier : { from: tick, to: tick };
      streak.to = tick;
      if (streak !== earlier) streaks.set(this, streak);
      if (seen || tick - streak.from < STREAK || !this.canvas.isConnected) paint.apply(this, args);
    });
  }
  return (isSeen) => {
    tick++;
    seen = isSeen;
  };
}
