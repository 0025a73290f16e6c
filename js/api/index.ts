// What `import … from 'pixelblame'` gives. Every call rejects with a `PixelblameError` if it cannot run.
export { PixelblameError } from '../runtime/failure.ts';
export type {
  ErrorCode,
  Finding,
  Fix,
  FrameVerdict,
  PictureDiff,
  Report,
  SpecialRegion,
  Suspect,
} from '../runtime/generated/protocol.ts';
export type { RecordedEvent, Recording } from '../watch/recording.ts';
export { type CompareOptions, type ComparePageOptions, type CompareUrlOptions, compare } from './compare.ts';
export { type DiffOptions, diff } from './diff.ts';
export { type GlitchOptions, glitch } from './glitch.ts';
export type { BrowserOptions, PictureSource } from './options.ts';
export { type WatchOptions, type WatchPageOptions, type WatchUrlOptions, watch } from './watch.ts';
