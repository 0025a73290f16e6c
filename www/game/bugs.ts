/** Each switch makes the renderer commit one mistake that real games make. Nothing is painted on. */
export const BUGS = {
  'missing-texture': ['Missing texture', 'The stone image fails to load, and the fallback is bound.'],
  'uninitialised-buffer': ['Uninitialised buffer', 'The sky is uploaded from pooled memory before it is filled.'],
  'skipped-clear': ['Skipped clear', 'Only depth is cleared, so earlier frames stay.'],
  'post-effect': ['Post-effect left on', "The lake level's mirror is still in the pipeline."],
  'wrong-viewport': ['Wrong viewport', 'gl.viewport keeps its size from before a resize.'],
  'wrong-exposure': ['Wrong exposure', "The cave level's exposure is kept in daylight, and clips."],
  'wrong-culling': ['Wrong winding order', 'Front faces are culled instead of back faces.'],
  'stale-text-layout': ['Stale text layout', 'Glyphs are scaled up, but not the space between them.'],
} as const;

export type Bug = keyof typeof BUGS;
