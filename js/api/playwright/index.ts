// What `import … from 'pixelblame/playwright'` gives.
import { type Expect, expect as plainExpect } from '@playwright/test';
import { toHaveNoGlitches } from './to-have-no-glitches.ts';
import { toMatchMockup } from './to-match-mockup.ts';

export { test } from '@playwright/test';
export type { GlitchesOptions } from './to-have-no-glitches.ts';
export type { MockupOptions } from './to-match-mockup.ts';

const matchers = { toMatchMockup, toHaveNoGlitches };

/** Playwright's `expect`, with Pixelblame's matchers. `mergeExpects` combines it with others. */
export const expect: Expect<typeof matchers> = plainExpect.extend(matchers);
