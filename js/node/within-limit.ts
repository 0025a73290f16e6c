import { PixelblameError } from '../runtime/failure.ts';

/** Rejects if the page takes longer than this over `work`. */
export function withinLimit<Result>(seconds: number, work: Promise<Result>): Promise<Result> {
  const message = `The page did not answer in ${seconds} s. Check for a script that hangs, or raise the timeout.`;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new PixelblameError('capture-failed', message)), seconds * 1000);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
