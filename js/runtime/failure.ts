import type { ErrorCode, Failure } from './generated/protocol.ts';

/** A `Failure` that can be thrown. The engine passes it through unchanged when a host throws it. */
export class PixelblameError extends Error implements Failure {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.name = 'PixelblameError';
    this.code = code;
  }
}

/** Plain data for anything thrown, fit to cross to another context. */
export function toFailure(thrown: unknown): Failure {
  if (thrown instanceof PixelblameError) return { code: thrown.code, message: thrown.message };
  if (thrown instanceof Error) return { code: 'internal', message: thrown.message };
  // Rust throws failures as plain objects.
  const { code = 'internal', message = String(thrown) } = Object(thrown) as Partial<Failure>;
  return { code, message };
}

/** The engine knows a picture only by its bytes; this puts the file's name before its complaint. */
export function namingPicture(name: string, thrown: unknown): PixelblameError {
  const { code, message } = toFailure(thrown);
  return new PixelblameError(code, code === 'bad-picture' || code === 'too-large' ? `${name}: ${message}` : message);
}
